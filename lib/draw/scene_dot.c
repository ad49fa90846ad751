/* A scene as DOT. */
#include "draw/scene.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/source.h"
#include "model/listed/listed.h"
#include "model/symbolic/symbolic.h"

#include <string.h>

enum { MAX_LISTED = 4, MAX_LETTERS = 8, MAX_VARIABLES = 12, MAX_TUPLES = 200, MAX_LEGEND = 8 };

static void put_list(buffer *out, const char *const *items, size_t count, size_t most,
                     const char *separator) {
    for (size_t i = 0; i < count && i < most; i++) {
        buffer_put(out, i ? separator : "");
        dot_put_text(out, items[i], MAX_LABEL);
    }
    if (count > most)
        buffer_format(out, "%s… %zu more", separator, count - most);
}

static void add_letter(scene *s, uint32_t number, const char *name) {
    if (number != NO_INDEX)
        vec_push(s->memory, &s->actors.at[number].letters, name);
}

/* A symbolic model's other letters are its variables again, or the text of an expression. */
static void find_letters(scene *s) {
    world *w = s->w;
    const listed *l = w->model->listed;
    for (uint32_t i = 0; i < names_count(&w->model->letters); i++) {
        const char *name = names_at(&w->model->letters, i);
        for (size_t k = 0; l && k < l->letters[i].count; k++) {
            spend(w->ctx, 2);
            add_letter(s, scene_find(s, l->letters[i].at[k]), name);
        }
        if (l || w->model->define_letter || name[identifier_size(name)] ||
            names_find(&w->model->symbolic->variable_names, name, strlen(name)) != NO_INDEX)
            continue;
        gmc_set *holds = world_value(w, expr_leaf(w->ctx, EXPR_ATOM, i));
        for (uint32_t k = 0; k < s->actors.count; k++)
            add_letter(s, world_contains(w, holds, s->actors.at[k].element) ? k : NO_INDEX, name);
    }
}

/* The variables that differ between the symbolic states that are drawn. */
static map varying_variables(scene *s) {
    map varies = {.memory = s->memory};
    for (size_t i = 0; s->w->model->symbolic && i < s->actors.count; i++) {
        change_vec changes =
            world_changes(s->w, s->actors.count > 1 ? s->actors.at[0].element : NO_INDEX,
                          s->actors.at[i].element);
        for (size_t k = 0; k < changes.count; k++)
            map_put(&varies, changes.at[k].variable, NULL, s);
    }
    return varies;
}

static const char *assignment_text(scene *s, change c) {
    bool is_true = strcmp(c.value, "TRUE") == 0, is_false = strcmp(c.value, "FALSE") == 0;
    return is_true || is_false ? pool_format(s->memory, "%s%s", is_true ? "" : "¬", c.variable)
                               : pool_format(s->memory, "%s = %s", c.variable, c.value);
}

static text_vec assignments(scene *s, uint32_t element, const map *varies, bool are_varying) {
    change_vec all = world_changes(s->w, NO_INDEX, element);
    text_vec texts = {0};
    for (size_t i = 0; i < all.count; i++)
        if ((map_get(varies, all.at[i].variable, NULL) != NULL) == are_varying)
            vec_push(s->memory, &texts, assignment_text(s, all.at[i]));
    return texts;
}

static bool are_short(const text_vec *texts, size_t most) {
    for (size_t i = 0; i < texts->count; i++)
        if (strlen(texts->at[i]) > most)
            return false;
    return true;
}

/* Returns the shape that suits the label. */
static const char *put_name(scene *s, buffer *out, const actor *a, const map *varies) {
    enum { SHORT = 5 };
    const listed *l = s->w->model->listed;
    if (!l) {
        text_vec texts = assignments(s, a->element, varies, true);
        const char *line_break = a->letters.count ? "<br/>" : "\\n";
        buffer_put(out, texts.count ? "" : " ");
        put_list(out, texts.at, texts.count, MAX_VARIABLES,
                 are_short(&texts, SHORT) ? " " : line_break);
        return "box, fontsize=12, margin=\"0.1,0.06\"";
    }
    const char *name = model_element_name(s->w->model, a->element);
    dot_put_text(out, name, MAX_LABEL);
    bool is_small = strlen(name) <= SHORT && a->letters.count <= 2 && are_short(&a->letters, SHORT);
    return a->element >= l->state_count ? "box" : is_small ? "circle" : "ellipse";
}

static void put_actor(scene *s, buffer *out, uint32_t number, const map *varies) {
    const actor *a = &s->actors.at[number];
    buffer_format(out, "  n%u [label=%c", number, a->letters.count ? '<' : '"');
    const char *shape = put_name(s, out, a, varies);
    if (a->letters.count) {
        buffer_put(out, "<br/><font color=\"" BLUE "\" point-size=\"13\"><i>");
        put_list(out, a->letters.at, a->letters.count, MAX_LETTERS, ", ");
        buffer_put(out, "</i></font>");
    }
    buffer_format(out, "%c, shape=%s, style=\"filled%s%s\"", a->letters.count ? '>' : '"', shape,
                  s->w->model->symbolic ? ",rounded" : "", a->has_more ? ",dashed" : "");
    if (s->marked && world_contains(s->w, s->marked, a->element))
        buffer_put(out, ", fillcolor=\"" SHADE "\"");
    buffer_put(out, number == s->root ? ", color=\"" ACCENT "\", penwidth=2.4];\n" : "];\n");
    if (a->claim_count)
        buffer_format(out,
                      "  c%u [shape=plain, style=\"\", label=<<table border=\"0\" cellborder=\"0\" "
                      "cellspacing=\"0\" cellpadding=\"1\">%s</table>>];\n"
                      "  {rank=same; n%u -> c%u [style=dashed, dir=none, color=\"" FAINT "\"];}\n",
                      number, a->claims.data, number, number);
}

static void put_initial_arrows(scene *s, buffer *out) {
    gmc_set *initial = s->w->model->has_initial ? sets_initial(s->w->model) : NULL;
    for (uint32_t i = 0; initial && i < s->actors.count; i++)
        if (world_contains(s->w, initial, s->actors.at[i].element))
            buffer_format(out,
                          "  i%u [shape=point, width=0.06, fillcolor=\"" INK "\"]; i%u -> n%u;\n",
                          i, i, i);
}

static bool have_same_labels(const line *a, const line *b) {
    return a->labels.count == b->labels.count &&
           memcmp(a->labels.at, b->labels.at, a->labels.count * sizeof *a->labels.at) == 0;
}

static void put_line(scene *s, buffer *out, const line *l, bool is_labelled) {
    static const char *const STYLES[] = {
        [LINE_ARROW] = "",
        [LINE_ORDER] = ", color=\"" BLUE "\", fontcolor=\"" BLUE "\", weight=4",
        [LINE_SAME] = ", dir=none, color=\"" BLUE "\", fontcolor=\"" BLUE "\"",
        [LINE_TAKEN] = ", color=\"" ACCENT "\", fontcolor=\"" ACCENT "\", penwidth=2.4, weight=4",
        [LINE_GAP] =
            ", color=\"" ACCENT "\", fontcolor=\"" ACCENT "\", penwidth=2.4, style=dotted"};
    const line *back =
        l->style == LINE_ARROW && l->from != l->to ? scene_line(s, l->to, l->from) : NULL;
    bool is_mutual = back && have_same_labels(l, back);
    if (is_mutual && l->from > l->to)
        return;
    buffer_format(out, "  n%u -> n%u [label=\"", l->from, l->to);
    if (is_labelled || l->style == LINE_GAP) {
        buffer_put(out, " ");
        put_list(out, l->labels.at, l->labels.count, MAX_LISTED,
                 strlen(l->labels.at[0]) > MAX_LISTED ? " \\n " : ", ");
        buffer_put(out, " ");
    }
    buffer_format(out, "\"%s%s%s];\n", STYLES[l->style], is_mutual ? ", dir=both" : "",
                  s->root != NO_INDEX && l->style < LINE_TAKEN ? ", color=\"" FAINT
                                                                 "\", fontcolor=\"" FAINT "\""
                                                               : "");
}

/* A tuple is a dot, with a line from its first element and numbered ones to the others. */
static bool put_tuple(scene *s, buffer *out, uint32_t relation, const uint32_t *tuple, size_t id) {
    uint32_t arity = s->w->model->relation_infos.at[relation].arity;
    for (uint32_t i = 0; i < arity; i++)
        if (scene_find(s, tuple[i]) == NO_INDEX)
            return false;
    buffer_format(
        out,
        "  t%zu [shape=diamond, width=0, height=0, margin=0.01, fontsize=11, color=\"" GREEN
        "\", label=<<i>",
        id);
    dot_put_text(out, model_relation_name(s->w->model, relation), MAX_LABEL);
    buffer_format(out, "</i>>];\n  n%u -> t%zu [dir=none, color=\"" GREEN "\"];\n",
                  scene_find(s, tuple[0]), id);
    for (uint32_t i = 1; i < arity; i++)
        buffer_format(out, "  t%zu -> n%u [label=\"%u\", fontsize=10, color=\"" GREEN "\"];\n", id,
                      scene_find(s, tuple[i]), i + 1);
    return true;
}

/* Returns whether some were left out. */
static bool put_tuples(scene *s, buffer *out) {
    const gmc_model *model = s->w->model;
    size_t count = 0;
    for (uint32_t i = 0; model->listed && i < names_count(&model->relations); i++) {
        const listed_relation *r = &model->listed->relations[i];
        for (size_t k = 0; k < r->tuple_count; k++) {
            spend(s->w->ctx, 4);
            if (count == MAX_TUPLES)
                return true;
            count += put_tuple(s, out, i, r->tuples + k * model->relation_infos.at[i].arity, count);
        }
    }
    return false;
}

/* Relations of which the same is said share a line. */
static void put_relation_legend(scene *s, buffer *out) {
    map is_done = {.memory = s->memory};
    for (size_t i = 1; i < s->legend.count; i += 2) {
        const char *remark = s->legend.at[i];
        if (map_get(&is_done, remark, NULL))
            continue;
        map_put(&is_done, remark, NULL, s);
        text_vec about = {0};
        for (size_t k = i; k < s->legend.count; k += 2)
            if (s->legend.at[k] == remark)
                vec_push(s->memory, &about, s->legend.at[k - 1]);
        buffer_put(out, "<br/>");
        put_list(out, about.at, about.count, MAX_LEGEND, ", ");
        buffer_format(out, ": %s", remark);
    }
}

static bool has_dashed_state(const scene *s) {
    for (size_t i = 0; i < s->actors.count; i++)
        if (s->actors.at[i].has_more)
            return true;
    return false;
}

static void put_legend(scene *s, buffer *out, const map *varies, bool lacks_tuples) {
    buffer legend = {.memory = s->memory};
    put_relation_legend(s, &legend);
    crowd all = crowd_of_set(s->w, s->memory, world_value(s->w, make_true(s->w->ctx)));
    const char *count = crowd_size(s->w, &all);
    if (strcmp(count, pool_format(s->memory, "%zu", s->actors.count)) != 0) {
        buffer_format(&legend, "<br/>%zu of ", s->actors.count);
        dot_put_text(&legend, count, MAX_LABEL);
        buffer_put(&legend,
                   has_dashed_state(s) ? " states; a dashed one has more successors" : " states");
    }
    text_vec constants = {0};
    if (s->w->model->symbolic && s->actors.count)
        constants = assignments(s, s->actors.at[0].element, varies, false);
    buffer_put(&legend, constants.count ? "<br/>in all of these: " : "");
    put_list(&legend, constants.at, constants.count, MAX_LEGEND, ", ");
    buffer_put(&legend, s->lacks_lines ? "<br/>further lines are not drawn" : "");
    buffer_put(&legend, lacks_tuples ? "<br/>further tuples are not drawn" : "");
    if (legend.size)
        buffer_format(out, "  label=< %s>;\n", buffer_string(&legend));
}

static bool needs_labels(const scene *s) {
    return s->w->model->listed || gmc_model_relation_count(s->w->model) > 1;
}

/* Graphviz would take minutes to set so many cycles in ranks, and springs show them as well. */
static bool is_tangled(const scene *s) {
    enum { MOST_CYCLES = 150 };
    return s->lines.count > s->actors.count + MOST_CYCLES;
}

void scene_write(scene *s, buffer *out) {
    dot_begin(out, "model", "Helvetica");
    buffer_format(
        out,
        "  graph [rankdir=%s, nodesep=0.4, ranksep=0.3];\n"
        "  node [fontsize=15, width=0.62, height=0.5, margin=\"0.03,0.04\", penwidth=1.2, "
        "style=filled, fillcolor=white];\n"
        "  edge [fontname=\"Helvetica-Oblique\", fontsize=14, penwidth=1.2];\n",
        s->has_order         ? "BT"
        : s->has_wide_claims ? "TB"
                             : "LR");
    if (is_tangled(s))
        buffer_put(out, "  graph [layout=neato, overlap=scale, maxiter=50];\n");
    find_letters(s);
    map varies = varying_variables(s);
    for (uint32_t i = 0; i < s->actors.count; i++)
        put_actor(s, out, i, &varies);
    put_initial_arrows(s, out);
    bool is_labelled = needs_labels(s);
    for (size_t i = 0; i < s->lines.count; i++) {
        spend(s->w->ctx, 32);
        put_line(s, out, s->lines.at[i], is_labelled);
    }
    put_legend(s, out, &varies, put_tuples(s, out));
    buffer_put(out, "}\n");
}
