/* What the API tells of single reasons. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"

static const reason_node NONE = {
    .kind = GMC_REASON_REMARK, .loop = GMC_NO_REASON, .same_as = GMC_NO_REASON};

static const reason_node *reason_at(const gmc_explanation *x, size_t number) {
    return number < gmc_explanation_size(x) ? x->reasons.at[number] : &NONE;
}

bool gmc_explanation_holds(const gmc_explanation *explanation) {
    return reason_at(explanation, 0)->flags & GMC_REASON_HOLDS;
}

size_t gmc_explanation_size(const gmc_explanation *explanation) {
    return explanation ? explanation->reasons.count : 0;
}

gmc_reason_kind gmc_explanation_kind(const gmc_explanation *explanation, size_t reason) {
    return reason_at(explanation, reason)->kind;
}

uint32_t gmc_explanation_flags(const gmc_explanation *explanation, size_t reason) {
    return reason_at(explanation, reason)->flags;
}

const char *gmc_explanation_text(const gmc_explanation *explanation, size_t reason) {
    return reason_at(explanation, reason)->text;
}

/* A set that fairness has put in is of no kind that the API knows. */
gmc_expr *gmc_explanation_expr(const gmc_explanation *explanation, size_t reason) {
    const topic *t = reason_at(explanation, reason)->topic;
    return t && !explanation->s.has_given_sets ? t->e : NULL;
}

size_t gmc_explanation_child_count(const gmc_explanation *explanation, size_t reason) {
    return reason_at(explanation, reason)->children.count;
}

size_t gmc_explanation_child(const gmc_explanation *explanation, size_t reason, size_t index) {
    const reason_node *r = reason_at(explanation, reason);
    return index < r->children.count ? r->children.at[index] : GMC_NO_REASON;
}

size_t gmc_explanation_same_as(const gmc_explanation *explanation, size_t reason) {
    return reason_at(explanation, reason)->same_as;
}

size_t gmc_explanation_step_count(const gmc_explanation *explanation, size_t reason) {
    return route_length(reason_at(explanation, reason)->at.route);
}

size_t gmc_explanation_loop(const gmc_explanation *explanation, size_t reason) {
    return reason_at(explanation, reason)->loop;
}

size_t gmc_explanation_trace(const gmc_explanation *explanation) {
    return explanation ? explanation->trace : GMC_NO_REASON;
}

/* `number` counts from 1; 0 gives the start. */
static step step_at(gmc_explanation *x, size_t reason_number, size_t number) {
    const spot *at = &require_reason(x, reason_number)->at;
    if (number > route_length(at->route))
        raise_error(context_of(x), GMC_ERROR_MISUSE, "reason %zu has only %zu steps", reason_number,
                    route_length(at->route));
    if (!number)
        return (step){NO_INDEX, at->start};
    const route *r = at->route;
    while (number <= route_length(r->before))
        r = r->before;
    return r->steps[number - 1 - route_length(r->before)];
}

gmc_status gmc_explanation_state(gmc_explanation *explanation, size_t reason, size_t steps,
                                 gmc_text **name) {
    CLEAR_RESULT(name);
    BEGIN_CALL_ON(explanation);
    REQUIRE(ctx, name);
    gmc_text *text = text_new(ctx);
    world_put_name(&explanation->s.w, step_at(explanation, reason, steps).to, text_buffer(text));
    *name = gmc_text_ref(text);
    return END_CALL();
}

void put_step_name(buffer *out, subject *s, uint32_t from, step next) {
    step_name name = way_name(s, next.way, from, next.to);
    buffer_format(out, name.is_backward ? "conv(%s)" : "%s", name.text);
}

gmc_status gmc_explanation_relation(gmc_explanation *explanation, size_t reason, size_t index,
                                    gmc_text **name) {
    CLEAR_RESULT(name);
    BEGIN_CALL_ON(explanation);
    REQUIRE(ctx, name);
    uint32_t from = step_at(explanation, reason, index).to;
    gmc_text *text = text_new(ctx);
    subject_enter(&explanation->s);
    put_step_name(text_buffer(text), &explanation->s, from,
                  step_at(explanation, reason, index + 1));
    *name = gmc_text_ref(text);
    return END_CALL();
}

outline_vec outline_of(gmc_explanation *x, size_t number) {
    pool *p = scratch(context_of(x));
    outline_vec lines = {0}, waiting = {0};
    vec_push(p, &waiting, (outline){require_reason(x, number), number, 0, true});
    while (waiting.count) {
        outline next = vec_pop(&waiting);
        const reason_node *r = next.reason;
        spend(p->ctx, 1 + r->children.count);
        vec_push(p, &lines, next);
        for (size_t i = r->children.count; i > 0; i--)
            vec_push(p, &waiting,
                     (outline){x->reasons.at[r->children.at[i - 1]], r->children.at[i - 1],
                               next.depth + 1, i == r->children.count});
    }
    return lines;
}
