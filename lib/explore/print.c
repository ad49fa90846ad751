/* Explanations as indented text. The states of a symbolic model are too long to repeat, so they are
 * numbered, and listed below the tree by the variables that change. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/source.h"

#include <string.h>

enum {
    LINE_WIDTH = 100,
    MAX_STEPS_IN_LINE = 6,
    MAX_INDENTED = 60 /* levels; without it, a deep tree's text would grow with the square */
};

/* A symbolic state, and the one that it was first seen after. */
typedef struct sighting {
    uint32_t element, before;
} sighting;

typedef struct printer {
    gmc_explanation *x;
    world *w;
    buffer *out;
    size_t max_steps;
    buffer margin;
    map numbers, marks, shown_routes;
    VEC(sighting) sightings;
} printer;

/* A name stays on its line. */
static void put_plain(buffer *out, const char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7f)
            buffer_format(out, "\\x%02x", *text);
        else
            buffer_put_char(out, *text);
}

static size_t number_of(printer *p, uint32_t element, uint32_t before) {
    if (!map_find(&p->numbers, element, 0)) {
        vec_push(scratch(p->w->ctx), &p->sightings, (sighting){element, before});
        map_store(&p->numbers, element, 0, p->sightings.count);
    }
    return map_find(&p->numbers, element, 0);
}

static void put_element(printer *p, uint32_t element, uint32_t before) {
    spend(p->w->ctx, 8);
    if (p->w->model->symbolic) {
        buffer_format(p->out, "#%zu", number_of(p, element, before));
        return;
    }
    buffer name = {.memory = scratch(p->w->ctx)};
    world_put_name(p->w, element, &name);
    put_plain(p->out, buffer_string(&name));
    pool_release(name.memory, name.data, name.capacity);
}

static void put_step(printer *p, uint32_t from, step next) {
    step_name name = way_name(&p->x->s, next.way, from, next.to);
    if (!*name.text || name.is_plain) {
        buffer_put(p->out, !*name.text ? "~> " : name.is_backward ? "<- " : "-> ");
    } else {
        buffer_put(p->out, name.is_backward ? "<-" : "-");
        put_plain(p->out, name.text);
        buffer_put(p->out, name.is_backward ? "- " : "-> ");
    }
    put_element(p, next.to, from);
}

/* How many of `count` steps are left out at number `index`. */
static size_t gap_at(size_t index, size_t count, size_t most) {
    return most && count > most + 1 && index == most / 2 ? count - most : 0;
}

static void put_break(printer *p, bool is_in_line) {
    if (is_in_line)
        buffer_put_char(p->out, ' ');
    else
        buffer_format(p->out, "\n%s", buffer_string(&p->margin));
}

static void put_gap(printer *p, size_t steps, uint32_t end) {
    buffer_format(p->out, "… %zu steps to ", steps);
    put_element(p, end, NO_INDEX);
}

/* The steps from number `first` up to `last`. */
static void put_steps(printer *p, stretch all, size_t first, size_t last, size_t most,
                      bool is_in_line) {
    for (size_t i = first; i < last; i++) {
        size_t gap = gap_at(i - first, last - first, most);
        put_break(p, is_in_line);
        if (gap) {
            i += gap - 1;
            put_gap(p, gap, all.steps[i].to);
        } else {
            put_step(p, element_after(all.start, all.steps, i), all.steps[i]);
        }
    }
}

static void put_walk(printer *p, const reason_node *r, bool is_in_line) {
    stretch all = stretch_of(p->w->ctx, &r->at, NULL);
    size_t count = all.count, stem = r->loop == GMC_NO_REASON ? count : r->loop;
    size_t most = is_in_line && p->w->model->symbolic ? MAX_STEPS_IN_LINE : p->max_steps;
    buffer_format(p->out, "%s%s%s", r->note ? r->note : "", r->note ? " " : "",
                  stem < count ? "lasso" : "path");
    if (count > MAX_STEPS_IN_LINE || !is_in_line)
        buffer_format(p->out, " of %zu step%s", count, count == 1 ? "" : "s");
    buffer_put(p->out, is_in_line ? ": " : " from ");
    put_element(p, r->at.start, NO_INDEX);
    put_steps(p, all, 0, stem, most, is_in_line);
    if (stem == count)
        return;
    if (is_in_line)
        buffer_put_char(p->out, ',');
    put_break(p, is_in_line);
    buffer_put(p->out, is_in_line ? "then for ever" : "and then for ever:");
    put_steps(p, all, stem, count, most, is_in_line);
}

/* On one line if it fits, and else a step a line. */
static void put_fitted_walk(printer *p, const reason_node *r) {
    size_t start = p->out->size;
    bool may_fit = p->w->model->symbolic || route_length(r->at.route) < LINE_WIDTH / 4;
    if (may_fit)
        put_walk(p, r, true);
    if (may_fit && (p->w->model->symbolic || p->out->size - start < LINE_WIDTH))
        return;
    p->out->size = start;
    size_t margin = p->margin.size;
    buffer_put(&p->margin, r->children.count || r->flags & GMC_REASON_IS_CUT ? "│    " : "     ");
    put_walk(p, r, false);
    p->margin.size = margin;
}

static void put_dead_end(printer *p, const reason_node *r) {
    put_element(p, r->at.element, NO_INDEX);
    bool is_any = strcmp(r->text, "any") == 0, is_name = !r->text[identifier_size(r->text)];
    buffer_put(p->out, is_any    ? " has no successor"
                       : is_name ? " has no "
                                 : " has no successor along ");
    put_plain(p->out, is_any ? "" : r->text);
    buffer_put(p->out, is_name && !is_any ? "-successor" : "");
}

static void put_statement(printer *p, const reason_node *r) {
    if (r->at.route) {
        stretch own = stretch_of(p->w->ctx, &r->at, &p->shown_routes);
        put_element(p, r->at.start, NO_INDEX);
        if (own.skipped) {
            put_break(p, true);
            put_gap(p, own.skipped, own.start);
        }
        put_steps(p, own, 0, own.count, p->max_steps ? MAX_STEPS_IN_LINE : 0, true);
        buffer_put(p->out, ": ");
    } else if (r->kind == GMC_REASON_REMARK) {
        buffer_put(p->out, "at ");
        put_element(p, r->at.element, NO_INDEX);
        buffer_put(p->out, ": ");
    }
    if (r->kind == GMC_REASON_DEAD_END) {
        put_dead_end(p, r);
        return;
    }
    put_plain(p->out, r->text);
    if (r->kind == GMC_REASON_REMARK)
        return;
    buffer_put(p->out, r->flags & GMC_REASON_HOLDS ? " holds at " : " fails at ");
    put_element(p, r->at.element, NO_INDEX);
}

static void put_notes(printer *p, const reason_node *r) {
    if (r->note || r->extent)
        buffer_format(p->out, " (%s%s%s)", r->note ? r->note : "", r->note && r->extent ? "; " : "",
                      r->extent ? r->extent : "");
}

static void put_line(printer *p, outline line) {
    const reason_node *r = line.reason;
    if (is_walk(r)) {
        put_fitted_walk(p, r);
    } else {
        put_statement(p, r);
        put_notes(p, r);
    }
    size_t mark = map_find(&p->marks, r->same_as == GMC_NO_REASON ? line.number : r->same_as, 0);
    if (mark)
        buffer_format(p->out, r->same_as == GMC_NO_REASON ? "  [%zu]" : ", see [%zu]", mark);
    buffer_put(p->out, r->flags & GMC_REASON_IS_CUT && !r->children.count ? " …\n" : "\n");
}

static void number_marks(printer *p, const outline_vec *lines) {
    map is_wanted = {.memory = scratch(p->w->ctx)};
    for (size_t i = 0; i < lines->count; i++)
        map_store(&is_wanted, lines->at[i].reason->same_as, 0, 1);
    for (size_t i = 0; i < lines->count; i++)
        if (map_find(&is_wanted, lines->at[i].number, 0))
            map_store(&p->marks, lines->at[i].number, 0, p->marks.count + 1);
}

/* A reason whose children are being printed, and the margin for them. */
typedef struct level {
    const reason_node *reason;
    size_t margin;
} level;

static void put_tree(printer *p, size_t number) {
    outline_vec lines = outline_of(p->x, number);
    VEC(level) levels = {0};
    number_marks(p, &lines);
    for (size_t i = 0; i <= lines.count; i++) {
        while (levels.count > (i < lines.count ? lines.at[i].depth : 0)) {
            level done = vec_pop(&levels);
            p->margin.size = done.margin;
            if (done.reason->flags & GMC_REASON_IS_CUT && done.reason->children.count)
                buffer_format(p->out, "%s└─ …\n", buffer_string(&p->margin));
        }
        if (i == lines.count)
            break;
        outline line = lines.at[i];
        if (levels.count) {
            bool is_last = line.is_last && !(vec_last(&levels).reason->flags & GMC_REASON_IS_CUT);
            p->margin.size = vec_last(&levels).margin;
            buffer_format(p->out, "%s%s", buffer_string(&p->margin), is_last ? "└─ " : "├─ ");
            buffer_put(&p->margin, line.depth > MAX_INDENTED ? "" : is_last ? "   " : "│  ");
        }
        vec_push(scratch(p->w->ctx), &levels, (level){line.reason, p->margin.size});
        put_line(p, line);
    }
}

static void put_changes(printer *p, change_vec changes, size_t column) {
    enum { INDENT = 8 };
    for (size_t i = 0; i < changes.count; i++) {
        size_t width = strlen(changes.at[i].variable) + strlen(changes.at[i].value) + 5;
        bool wraps = i && column + width > LINE_WIDTH;
        buffer_format(p->out, wraps ? ",\n%*s" : i ? ", %*s" : "%*s", wraps ? INDENT : 0, "");
        column = (wraps ? INDENT : column) + width;
        put_plain(p->out, changes.at[i].variable);
        buffer_put(p->out, " = ");
        put_plain(p->out, changes.at[i].value);
    }
    buffer_put(p->out, changes.count ? "\n" : "(no change)\n");
}

static void put_state(printer *p, uint32_t before, uint32_t element, bool names_before) {
    size_t start = p->out->size;
    buffer_format(p->out, "  #%-4zu ", number_of(p, element, before));
    if (names_before && before != NO_INDEX)
        buffer_format(p->out, "as #%zu, but ", number_of(p, before, NO_INDEX));
    put_changes(p, world_changes(p->w, before, element), p->out->size - start);
}

/* Those that differ from the last that were shown, which they then replace. */
static void put_inputs(printer *p, uint32_t from, step next, change_vec *shown) {
    static const char HEADING[] = "          input: ";
    change_vec all = way_inputs(&p->x->s, next.way, from, next.to), changed = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!shown->count || strcmp(shown->at[i].value, all.at[i].value) != 0)
            vec_push(scratch(p->w->ctx), &changed, all.at[i]);
    *shown = all;
    if (!changed.count)
        return;
    buffer_put(p->out, HEADING);
    put_changes(p, changed, sizeof HEADING);
}

static void put_trace(printer *p, const reason_node *trace) {
    const step *steps = route_steps(scratch(p->w->ctx), trace->at.route);
    size_t count = route_length(trace->at.route) + 1;
    uint32_t before = NO_INDEX;
    change_vec inputs = {0};
    buffer_put(p->out, count > 1 ? "trace, by the variables that change:\n" : "state:\n");
    for (size_t i = 0; i < count; i++) {
        size_t gap = gap_at(i, count, p->max_steps);
        if (gap)
            buffer_format(p->out, "  … %zu states are left out%s\n", gap,
                          trace->loop - i < gap ? ", and the loop starts at one of them" : "");
        i += gap;
        uint32_t element = element_after(trace->at.start, steps, i);
        if (i)
            put_inputs(p, element_after(trace->at.start, steps, i - 1), steps[i - 1], &inputs);
        if (i == trace->loop)
            buffer_put(p->out, "  -- the loop starts here\n");
        put_state(p, before, element, false);
        before = element;
    }
    if (trace->loop != GMC_NO_REASON)
        buffer_put(p->out, "  -- which is where the loop started\n");
}

/* The trace is numbered first, and printed after the tree. */
static void put_with_states(printer *p, size_t number) {
    buffer trace = {.memory = scratch(p->w->ctx)}, *out = p->out;
    p->out = &trace;
    if (number == 0)
        put_trace(p, p->x->reasons.at[p->x->trace]);
    size_t listed = p->sightings.count;
    p->out = out;
    put_tree(p, number);
    buffer_put(out, buffer_string(&trace));
    if (listed < p->sightings.count)
        buffer_put(out, listed ? "other states:\n" : "states:\n");
    for (; listed < p->sightings.count; listed++) {
        sighting seen = p->sightings.at[listed];
        put_state(p, seen.before == NO_INDEX && listed ? p->sightings.at[0].element : seen.before,
                  seen.element, true);
    }
}

gmc_status gmc_explanation_print(gmc_explanation *explanation, size_t reason, size_t max_steps,
                                 gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(explanation);
    REQUIRE(ctx, text);
    gmc_text *made = text_new(ctx);
    map empty = {.memory = scratch(ctx)};
    subject_enter(&explanation->s);
    printer p = {explanation,
                 &explanation->s.w,
                 text_buffer(made),
                 max_steps,
                 {.memory = scratch(ctx)},
                 empty,
                 empty,
                 empty,
                 {0}};
    (p.w->model->symbolic ? put_with_states : put_tree)(&p, reason);
    *text = gmc_text_ref(made);
    return END_CALL();
}
