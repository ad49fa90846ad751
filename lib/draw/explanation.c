/* An explanation on its model. */
#include "draw/scene.h"

#include "base/call.h"
#include "explore/explanation.h"

#include <gmc/draw.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CLAIMS = 6, WIDE_CLAIM = 30, FEW_LISTED_STATES = 12, FEW_SYMBOLIC_STATES = 8 };

/* A long route keeps its two ends, and leaves room for what comes after it. */
static void add_route(scene *s, subject *about, stretch own) {
    const step *steps = own.steps;
    size_t count = own.count, kept = s->most / 2;
    uint32_t from = scene_add(s, own.start);
    for (size_t i = 0; i < count && from != NO_INDEX; i++) {
        size_t gap = count > kept + 1 && i == kept / 2 ? count - kept : 0;
        uint32_t element = element_after(own.start, steps, i);
        i += gap ? gap - 1 : 0;
        uint32_t to = scene_add(s, steps[i].to);
        if (to != NO_INDEX && gap) {
            scene_connect(s, from, to, LINE_GAP, pool_format(s->memory, "%zu steps", gap));
        } else if (to != NO_INDEX) {
            step_name name = way_name(about, steps[i].way, element, steps[i].to);
            const char *label = name.is_plain ? model_relation_name(s->w->model, 0) : name.text;
            if (*label)
                scene_connect(s, name.is_backward ? to : from, name.is_backward ? from : to,
                              LINE_TAKEN, label);
        }
        from = to;
    }
}

static const char *row_text(scene *s, const subject *about, const reason_node *r) {
    if (r->kind == GMC_REASON_DEAD_END)
        return pool_format(s->memory, "no successor along %s", r->text);
    if (r->kind == GMC_REASON_REMARK)
        return r->text;
    bool is_changed = r->topic && r->topic->in->scope != about->outermost->scope;
    return pool_format(s->memory, "%s %s%s", r->flags & GMC_REASON_HOLDS ? "✓" : "✗", r->text,
                       is_changed ? " (afterwards)" : "");
}

static void add_row(scene *s, const subject *about, map *said, const reason_node *r) {
    uint32_t number = scene_find(s, r->at.element);
    if (number == NO_INDEX || !*r->text)
        return;
    const char *text = row_text(s, about, r);
    uint32_t label = names_add(&s->labels, text, strlen(text));
    actor *a = &s->actors.at[number];
    if (map_find(said, number, label) || a->claim_count++ > MAX_CLAIMS)
        return;
    s->has_wide_claims |= strlen(text) > WIDE_CLAIM;
    map_store(said, number, label, 1);
    bool is_claim = r->kind <= GMC_REASON_EXPRESSION && a->claim_count <= MAX_CLAIMS;
    buffer_put(&a->claims, "<tr><td align=\"left\">");
    dot_put_styled(&a->claims, a->claim_count > MAX_CLAIMS ? "…" : text,
                   !is_claim                     ? INK
                   : r->flags & GMC_REASON_HOLDS ? GREEN
                                                 : RED,
                   13);
    buffer_put(&a->claims, "</td></tr>");
    buffer_string(&a->claims);
}

static bool is_small(world *w) {
    crowd all = crowd_of_set(w, scratch(w->ctx), world_value(w, make_true(w->ctx)));
    return strtoull(crowd_size(w, &all), NULL, 10) <=
           (w->model->listed ? FEW_LISTED_STATES : FEW_SYMBOLIC_STATES);
}

gmc_status gmc_draw_explanation(gmc_explanation *explanation, size_t max_states, gmc_text **dot) {
    CLEAR_RESULT(dot);
    BEGIN_CALL_ON(explanation);
    REQUIRE(ctx, dot);
    subject *about = &explanation->s;
    subject_enter(about);
    scene s = scene_new(&about->w, max_states);
    s.root = scene_add(&s, explanation->reasons.at[0]->at.element);
    outline_vec reasons = outline_of(explanation, 0);
    map said = {.memory = s.memory}, shown_routes = {.memory = s.memory};
    for (size_t i = 0; i < reasons.count; i++) {
        add_route(&s, about, stretch_of(ctx, &reasons.at[i].reason->at, &shown_routes));
        add_row(&s, about, &said, reasons.at[i].reason);
    }
    /* Of a larger model, the other states and steps would only distract. */
    if (max_states || is_small(s.w)) {
        scene_spread(&s);
        scene_add_relations(&s);
    }
    gmc_text *text = text_new(ctx);
    scene_write(&s, text_buffer(text));
    *dot = gmc_text_ref(text);
    return END_CALL();
}
