#include "replay.h"

typedef struct run {
    referee *judge;
    gmc_explanation *why;
} run;

static void expect(const run *r, bool is_so, size_t reason, const char *what) {
    if (is_so)
        return;
    gmc_text *text;
    assert_int_equal(gmc_explanation_print(r->why, 0, 0, &text), GMC_OK);
    (void)fputs(gmc_text_data(text), stderr);
    fail_msg("reason %zu (%s): %s, for %s", reason, gmc_explanation_text(r->why, reason), what,
             r->judge->about);
}

static char *taken(gmc_text *text) {
    char *copy = strdup(gmc_text_data(text));
    assert_non_null(copy);
    gmc_text_unref(text);
    return copy;
}

char *state_after(gmc_explanation *why, size_t reason, size_t steps) {
    gmc_text *name;
    assert_int_equal(gmc_explanation_state(why, reason, steps, &name), GMC_OK);
    return taken(name);
}

uint32_t element_index(gmc_model *model, const char *name) {
    uint32_t index;
    assert_int_equal(gmc_model_find_elements(model, &name, 1, &index), GMC_OK);
    return index;
}

bool set_has(gmc_set *set, const char *state) {
    bool contains;
    assert_int_equal(gmc_set_contains(set, state, &contains), GMC_OK);
    gmc_set_unref(set);
    return contains;
}

bool library_has_step(referee *self, const char *relation, const char *from, const char *to) {
    gmc_context *ctx = gmc_model_context(self->model);
    gmc_set *source, *image;
    gmc_expr *along;
    char text[512];
    (void)snprintf(text, sizeof text, "(%s) ; identity", relation);
    assert_ok(ctx, gmc_expr_parse(ctx, text, &along));
    assert_ok(ctx, gmc_set_new_named(self->model, &from, 1, &source));
    assert_ok(ctx, gmc_set_image(source, along, &image));
    gmc_set_unref(source);
    gmc_expr_unref(along);
    return set_has(image, to);
}

static bool are_same_state(const run *r, size_t first, size_t after, size_t second, size_t then) {
    char *one = state_after(r->why, first, after), *other = state_after(r->why, second, then);
    bool are_same = strcmp(one, other) == 0;
    free(one);
    free(other);
    return are_same;
}

static void replay_steps(const run *r, size_t reason, bool may_be_changed) {
    size_t count = gmc_explanation_step_count(r->why, reason);
    for (size_t i = 0; i < count && !may_be_changed; i++) {
        gmc_text *relation;
        assert_int_equal(gmc_explanation_relation(r->why, reason, i, &relation), GMC_OK);
        char *from = state_after(r->why, reason, i), *to = state_after(r->why, reason, i + 1);
        expect(r,
               !gmc_text_size(relation) ||
                   r->judge->has_step(r->judge, gmc_text_data(relation), from, to),
               reason, "the model lacks a step");
        free(from);
        free(to);
        gmc_text_unref(relation);
    }
    size_t loop = gmc_explanation_loop(r->why, reason);
    expect(r, (loop != GMC_NO_REASON) == (gmc_explanation_kind(r->why, reason) == GMC_REASON_LASSO),
           reason, "just a lasso has a loop");
    if (loop != GMC_NO_REASON)
        expect(r, loop < count && are_same_state(r, reason, loop, reason, count), reason,
               "the loop does not close");
}

static void replay_claim(const run *r, size_t reason) {
    uint32_t flags = gmc_explanation_flags(r->why, reason);
    size_t steps = gmc_explanation_step_count(r->why, reason);
    char *state = state_after(r->why, reason, steps);
    const gmc_expr *e = gmc_explanation_expr(r->why, reason);
    if (!(flags & GMC_REASON_IS_LOCAL))
        expect(r, r->judge->is_true(r->judge, r->why, reason, state) == (flags & GMC_REASON_HOLDS),
               reason, "the claim is wrong");
    if (e && gmc_expr_get_kind(e) == GMC_EXPR_NOMINAL)
        e = gmc_expr_operand(e, 0);
    if (e && gmc_expr_get_kind(e) == GMC_EXPR_LETTER && r->judge->rests_on)
        r->judge->rests_on(r->judge, gmc_expr_name(e), state);
    free(state);
    size_t original = gmc_explanation_same_as(r->why, reason);
    if (original != GMC_NO_REASON)
        expect(r,
               original < reason && gmc_explanation_same_as(r->why, original) == GMC_NO_REASON &&
                   gmc_explanation_expr(r->why, original) == gmc_explanation_expr(r->why, reason) &&
                   are_same_state(r, reason, steps, original,
                                  gmc_explanation_step_count(r->why, original)),
               reason, "its original says something else");
}

/* Only the parts of a path formula, which are local, lie on a lasso further up. */
static void replay_link(const run *r, size_t parent, size_t child) {
    gmc_reason_kind kind = gmc_explanation_kind(r->why, parent);
    size_t last = gmc_explanation_step_count(r->why, parent);
    size_t first = kind == GMC_REASON_PATH || kind == GMC_REASON_LASSO ? 0 : last;
    bool is_joined =
        gmc_explanation_flags(r->why, parent) & GMC_REASON_IS_LOCAL &&
        gmc_explanation_kind(r->why, gmc_explanation_child(r->why, 0, 0)) == GMC_REASON_LASSO;
    for (size_t i = first; i <= last && !is_joined; i++)
        is_joined = are_same_state(r, parent, i, child, 0);
    expect(r, is_joined, child, "it does not start where its parent is");
}

static bool contains(const gmc_expr *e, bool (*is_sought)(const gmc_expr *e)) {
    bool is_found = e && is_sought(e);
    for (size_t i = 0; i < gmc_expr_operand_count(e) && !is_found; i++)
        is_found = contains(gmc_expr_operand(e, i), is_sought);
    return is_found;
}

static bool redefines_relation(const gmc_expr *e) {
    return gmc_expr_get_kind(e) == GMC_EXPR_LET &&
           gmc_expr_get_sort(gmc_expr_operand(e, 0)) == GMC_SORT_RELATION;
}

void replay(referee *judge, gmc_explanation *why) {
    const run r = {judge, why};
    bool may_be_changed = contains(gmc_explanation_expr(why, 0), redefines_relation);
    for (size_t i = 0; i < gmc_explanation_size(why); i++) {
        replay_steps(&r, i, may_be_changed);
        if (gmc_explanation_kind(why, i) <= GMC_REASON_EXPRESSION)
            replay_claim(&r, i);
        for (size_t k = 0; k < gmc_explanation_child_count(why, i); k++)
            replay_link(&r, i, gmc_explanation_child(why, i, k));
    }
    expect(&r, are_same_state(&r, 0, 0, gmc_explanation_trace(why), 0), 0,
           "the trace starts elsewhere");
}

static bool is_test(const gmc_expr *e) {
    return gmc_expr_get_kind(e) == GMC_EXPR_TEST;
}

static bool hides_letters(const gmc_expr *e) {
    switch (gmc_expr_get_kind(e)) {
    case GMC_EXPR_WITHIN: return true;
    case GMC_EXPR_MEET:
    case GMC_EXPR_NEGATION: return contains(e, is_test);
    case GMC_EXPR_LET: return redefines_relation(e) && contains(gmc_expr_operand(e, 1), is_test);
    case GMC_EXPR_ATLEAST:
    case GMC_EXPR_ARC_STEP: return contains(gmc_expr_operand(e, 1), is_test);
    default: return false;
    }
}

bool mentions_all_it_needs(const gmc_expr *e) {
    return !contains(e, hides_letters);
}
