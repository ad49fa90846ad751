#include "bdd/symbolic/transition.h"

#include "base/progress.h"

#include <stdlib.h>
#define TUNE(name, value) (getenv(name) ? atof(getenv(name)) : (value))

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
    uintptr_t place = map_find(&s->places, at, 0);
    if (!place) {
        vec_push(s->places.memory, &s->mentions, (mention){0});
        vec_push(s->places.memory, &s->variables, at);
        map_store(&s->places, at, 0, place = s->mentions.count);
    }
    return &s->mentions.at[place - 1];
}

/* How much nearer the cluster brings variables to being quantified, less those that it brings in.
 */
static double merit(scheduler *s, const cluster *c) {
    double gain = 0;
    spend(s->places.memory->ctx, c->support.count);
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

/* Takes the best of the clusters that are left as the next stage. */
static stage next_stage(scheduler *s, const cluster **left, size_t count, pool *p) {
    enum { MAX_CANDIDATES = 256 };
    size_t best = 0;
    double best_merit = merit(s, left[0]);
    for (size_t i = 1; i < count && i < MAX_CANDIDATES; i++) {
        double value = merit(s, left[i]);
        if (value > best_merit) {
            best_merit = value;
            best = i;
        }
    }
    const cluster *c = left[best];
    for (; best > 0; best--)
        left[best] = left[best - 1];
    stage result = {c->part, quantifier_new(p)};
    for (size_t i = 0; i < c->support.count; i++) {
        mention *v = mention_of(s, c->support.at[i]);
        v->is_present = true;
        if (--v->clusters_left == 0 && v->is_quantified) {
            quantifier_add(result.actions, (int)c->support.at[i], ACTION_QUANTIFY);
            v->is_quantified = false;
        }
    }
    return result;
}

move *transition_move(const layout *l, const transition *t, bool is_image) {
    pool *p = pool_child(l->memory);
    scheduler s = {.places = {.memory = p}};
    move *result = NEW(l->memory, move);
    size_t count = t->clusters.count;
    const cluster **left = NEW_ARRAY(p, const cluster *, count);
    survey(&s, l, t, is_image);
    for (size_t i = 0; i < count; i++)
        left[i] = &t->clusters.at[i];
    for (size_t i = 0; i < count; i++)
        vec_push(l->memory, &result->stages, next_stage(&s, left + i, count - i, l->memory));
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
