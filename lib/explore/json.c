/* Explanations as JSON. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"
#include "formats/json.h"

typedef struct writer {
    subject *s;
    buffer *out;
    buffer spare;
    map shown_routes;
} writer;

static void put_key(writer *w, const char *key) {
    buffer_format(w->out, ", \"%s\": ", key);
}

static void put_spare(writer *w) {
    spend(w->s->w.ctx, 8 + w->spare.size / 8);
    json_put_string(w->out, buffer_string(&w->spare));
    w->spare.size = 0;
}

static void put_element(writer *w, const char *key, uint32_t element) {
    put_key(w, key);
    world_put_name(&w->s->w, element, &w->spare);
    put_spare(w);
}

static void put_changes(writer *w, const char *key, change_vec changes) {
    put_key(w, key);
    buffer_put_char(w->out, '{');
    for (size_t i = 0; i < changes.count; i++) {
        buffer_put(w->out, i ? ", " : "");
        json_put_string(w->out, changes.at[i].variable);
        buffer_put(w->out, ": ");
        json_put_string(w->out, changes.at[i].value);
    }
    buffer_put_char(w->out, '}');
}

static void put_steps(writer *w, const reason_node *r, bool has_changes) {
    stretch own = stretch_of(w->s->w.ctx, &r->at, is_walk(r) ? NULL : &w->shown_routes);
    const step *steps = own.steps;
    if (own.skipped)
        buffer_format(w->out, ", \"skipped\": %zu", own.skipped);
    put_element(w, "from", own.start);
    if (has_changes)
        put_changes(w, "values", world_changes(&w->s->w, NO_INDEX, r->at.start));
    put_key(w, "steps");
    buffer_put_char(w->out, '[');
    for (size_t i = 0; i < own.count; i++) {
        uint32_t from = element_after(own.start, steps, i);
        buffer_put(w->out, i ? ", {\"relation\": " : "{\"relation\": ");
        put_step_name(&w->spare, w->s, from, steps[i]);
        put_spare(w);
        put_element(w, "to", steps[i].to);
        if (has_changes)
            put_changes(w, "changes", world_changes(&w->s->w, from, steps[i].to));
        if (has_changes && world_has_inputs(&w->s->w))
            put_changes(w, "inputs", way_inputs(w->s, steps[i].way, from, steps[i].to));
        buffer_put_char(w->out, '}');
    }
    buffer_put_char(w->out, ']');
    if (r->loop != GMC_NO_REASON)
        buffer_format(w->out, ", \"loop\": %zu", r->loop);
}

static void put_text(writer *w, const char *key, const char *text) {
    if (text && *text) {
        put_key(w, key);
        json_put_string(w->out, text);
    }
}

static void put_head(writer *w, size_t number, const reason_node *r) {
    static const char *const KINDS[] = {"formula", "expression", "path",
                                        "lasso",   "dead end",   "remark"};
    buffer_format(w->out, "{\"id\": %zu, \"kind\": \"%s\"", number, KINDS[r->kind]);
    put_text(w, "text", r->text);
    if (r->kind <= GMC_REASON_EXPRESSION)
        buffer_format(w->out, ", \"holds\": %s", r->flags & GMC_REASON_HOLDS ? "true" : "false");
    put_element(w, "state", r->at.element);
    put_text(w, "note", r->note);
    put_text(w, "extent", r->extent);
}

static void put_reason(writer *w, outline line) {
    const reason_node *r = line.reason;
    put_head(w, line.number, r);
    if (r->at.route)
        put_steps(w, r, false);
    buffer_put(w->out, r->flags & GMC_REASON_OF_EVERY ? ", \"every\": true" : "");
    buffer_put(w->out, r->flags & GMC_REASON_IS_LOCAL ? ", \"local\": true" : "");
    buffer_put(w->out, r->flags & GMC_REASON_IS_CUT ? ", \"cut\": true" : "");
    if (r->same_as != GMC_NO_REASON)
        buffer_format(w->out, ", \"same_as\": %zu", r->same_as);
}

static void put_tree(writer *w, gmc_explanation *x, size_t number) {
    outline_vec lines = outline_of(x, number);
    for (size_t i = 0; i < lines.count; i++) {
        put_reason(w, lines.at[i]);
        if (lines.at[i].number == 0) {
            put_key(w, "trace");
            put_head(w, x->trace, x->reasons.at[x->trace]);
            put_steps(w, x->reasons.at[x->trace], x->s.w.model->symbolic);
            buffer_put_char(w->out, '}');
        }
        buffer_put(w->out, ", \"children\": [");
        size_t depth = lines.at[i].depth, next = i + 1 < lines.count ? lines.at[i + 1].depth : 0;
        for (size_t level = depth + 1; level > next; level--)
            buffer_put(w->out, "]}");
        if (next)
            buffer_put(w->out, next > depth ? "\n" : ",\n");
    }
}

gmc_status gmc_explanation_json(gmc_explanation *explanation, size_t reason, gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(explanation);
    REQUIRE(ctx, text);
    gmc_text *made = text_new(ctx);
    subject_enter(&explanation->s);
    writer w = {
        &explanation->s, text_buffer(made), {.memory = scratch(ctx)}, {.memory = scratch(ctx)}};
    put_tree(&w, explanation, reason);
    *text = gmc_text_ref(made);
    return END_CALL();
}
