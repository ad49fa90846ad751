#include "bdd/symbolic/transition.h"

#include "base/progress.h"

#include <string.h>

/* A variable of the move. */
typedef struct mention {
    uint32_t clusters_left;
    bool is_quantified;
    bool is_present; /* in the product so far */
} mention;

typedef struct scheduler {
    map places; /* of variables in `mentions`, plus one */
    VEC(mention) mentions;
    index_vec variables;
} scheduler;

static mention *mention_of(scheduler *s, uint32_t at) {
    spend(s->places.memory->ctx, 1);
    uintptr_t place = map_find(&s->places, at, 0);
    if (!place) {
        vec_push(s->places.memory, &s->mentions, (mention){0});
        vec_push(s->places.memory, &s->variables, at);
        map_store(&s->places, at, 0, place = s->mentions.count);
    }
    return &s->mentions.at[place - 1];
}

/* How much nearer the cluster brings variables to being quantified, less those it brings in. */
static double merit(scheduler *s, const cluster *c) {
    double gain = 0;
    for (size_t i = 0; i < c->support.count; i++) {
        const mention *v = mention_of(s, c->support.at[i]);
        if (v->is_quantified)
            gain += 1.0 / v->clusters_left;
        if (!v->is_present)
            gain -= 0.5;
    }
    return gain;
}

static void survey(scheduler *s, const layout *l, const transition *t, bool is_image) {
    for (size_t i = 0; i < t->clusters.count; i++) {
        const index_vec *support = &t->clusters.at[i].support;
        for (size_t j = 0; j < support->count; j++) {
            mention *v = mention_of(s, support->at[j]);
            v->clusters_left++;
            v->is_quantified = role_of(l, l->bits[support->at[j]]) == GMC_VARIABLE_INPUT;
            v->is_present = !v->is_quantified;
        }
    }
    for (size_t i = 0; i < t->changed.count; i++) {
        uint32_t current = (uint32_t)l->variables[t->changed.at[i]];
        mention *from = mention_of(s, current + !is_image);
        from->is_quantified = from->is_present = true;
        mention_of(s, current + is_image)->is_present = false;
    }
}

/* Brings the best of the clusters to the front, and adds what it lets be quantified to `q`. */
static void take_best(scheduler *s, cluster *left, size_t count, quantifier *q) {
    enum { MAX_CANDIDATES = 256 };
    size_t best = 0;
    double best_merit = merit(s, &left[0]);
    for (size_t i = 1; i < count && i < MAX_CANDIDATES; i++) {
        double value = merit(s, &left[i]);
        if (value > best_merit) {
            best_merit = value;
            best = i;
        }
    }
    cluster c = left[best];
    memmove(left + 1, left, best * sizeof *left);
    left[0] = c;
    for (size_t i = 0; i < c.support.count; i++) {
        mention *v = mention_of(s, c.support.at[i]);
        v->is_present = true;
        if (--v->clusters_left == 0 && v->is_quantified) {
            quantifier_add(q, (int)c.support.at[i], ACTION_QUANTIFY);
            v->is_quantified = false;
        }
    }
}

void transition_sort(const layout *l, transition *t, pool *p) {
    scheduler s = {.places = {.memory = p}};
    quantifier *unused = quantifier_new(p);
    survey(&s, l, t, true);
    for (size_t i = 0; i < t->clusters.count; i++)
        take_best(&s, t->clusters.at + i, t->clusters.count - i, unused);
}

move *transition_move(const layout *l, const transition *t, bool is_image) {
    pool *p = pool_child(l->memory);
    scheduler s = {.places = {.memory = p}};
    move *result = NEW(l->memory, move);
    size_t count = t->clusters.count;
    cluster *left = (cluster *)(void *)pool_copy(p, t->clusters.at, count * sizeof *left);
    survey(&s, l, t, is_image);
    for (size_t i = 0; i < count; i++) {
        quantifier *actions = quantifier_new(l->memory);
        take_best(&s, left + i, count - i, actions);
        vec_push(l->memory, &result->stages, (stage){left[i].part, actions});
    }
    quantifier *first = result->stages.at[0].actions, *last = vec_last(&result->stages).actions;
    for (size_t i = 0; i < s.variables.count; i++) {
        if (s.mentions.at[i].is_quantified)
            quantifier_add(first, (int)s.variables.at[i], ACTION_QUANTIFY);
        if (role_of(l, l->bits[s.variables.at[i]]) != GMC_VARIABLE_INPUT)
            vec_push(l->memory, &result->variables, s.variables.at[i]);
    }
    for (size_t i = 0; i < t->changed.count; i++) {
        int current = l->variables[t->changed.at[i]];
        quantifier_add(is_image ? last : first, current + is_image,
                       is_image ? ACTION_DROP : ACTION_LIFT);
    }
    pool_destroy(p);
    return result;
}
