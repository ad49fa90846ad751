/* The lines of a picture. What reflexivity and transitivity imply is left to the legend. */
#include "draw/scene.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"

#include <string.h>

/* In a larger class, only a chain of lines is drawn. */
enum { LARGEST_FULL_CLASS = 4 };

/* One relation between the actors. */
typedef struct matrix {
    scene *s;
    const char *name;
    uint32_t size;
    size_t words;
    uint64_t *bits;
} matrix;

static uint64_t *row(const matrix *m, uint32_t from) {
    return m->bits + from * m->words;
}

static bool relates(const matrix *m, uint32_t from, uint32_t to) {
    return bits_has(row(m, from), to);
}

static bool is_state(const scene *s, uint32_t number) {
    const listed *l = s->w->model->listed;
    return !l || s->actors.at[number].element < l->state_count;
}

static bool is_preorder(const matrix *m) {
    for (uint32_t from = 0; from < m->size; from++)
        if (!relates(m, from, from) && is_state(m->s, from))
            return false;
    for (uint32_t from = 0; from < m->size; from++)
        FOR_EACH_BIT (to, row(m, from), m->size) {
            spend(m->s->w->ctx, m->words);
            for (size_t i = 0; i < m->words; i++)
                if (row(m, (uint32_t)to)[i] & ~row(m, from)[i])
                    return false;
        }
    return true;
}

/* Joins the members of each class of a preorder, and gives the first member of each. */
static uint32_t *connect_classes(const matrix *m, bool *has_chain) {
    uint32_t *leaders = NEW_ARRAY(m->s->memory, uint32_t, m->size);
    index_vec members = {0};
    for (uint32_t x = 0; x < m->size; x++) {
        members.count = 0;
        FOR_EACH_BIT (y, row(m, x), m->size)
            if (relates(m, (uint32_t)y, x))
                vec_push(m->s->memory, &members, (uint32_t)y);
        spend(m->s->w->ctx, m->size);
        leaders[x] = members.count ? members.at[0] : x;
        bool is_chain = members.count > LARGEST_FULL_CLASS;
        *has_chain |= is_chain;
        for (size_t i = 0; i < members.count && members.at[i] < x; i++)
            if (!is_chain || members.at[i + 1] == x)
                scene_connect(m->s, members.at[i], x, LINE_SAME, m->name);
    }
    return leaders;
}

static bool covers(const matrix *m, const uint32_t *leaders, uint32_t low, uint32_t high) {
    spend(m->s->w->ctx, m->size / 8);
    FOR_EACH_BIT (between, row(m, low), m->size)
        if (leaders[between] != low && leaders[between] != high &&
            relates(m, (uint32_t)between, high))
            return false;
    return true;
}

static void connect_preorder(const matrix *m) {
    scene *s = m->s;
    bool has_chain = false, is_order = false;
    const uint32_t *leaders = connect_classes(m, &has_chain);
    for (uint32_t low = 0; low < m->size; low++)
        FOR_EACH_BIT (high, row(m, low), m->size)
            if (leaders[low] == low && leaders[high] == high && high != low &&
                covers(m, leaders, low, (uint32_t)high)) {
                scene_connect(s, low, (uint32_t)high, LINE_ORDER, m->name);
                is_order = true;
            }
    s->has_order |= is_order;
    const char *remark = is_order    ? "reflexive and transitive; what follows is not drawn"
                         : has_chain ? "an equivalence; a chain of lines is one class"
                                     : "an equivalence; loops are not drawn";
    vec_push(s->memory, &s->legend, m->name);
    vec_push(s->memory, &s->legend, remark);
}

static void connect_matrix(const matrix *m) {
    if (m->size > 1 && is_preorder(m)) {
        connect_preorder(m);
        return;
    }
    for (uint32_t from = 0; from < m->size; from++)
        FOR_EACH_BIT (to, row(m, from), m->size)
            scene_connect(m->s, from, (uint32_t)to, LINE_ARROW, m->name);
}

static void add_pair(matrix *m, uint32_t from, uint32_t element) {
    uint32_t to = scene_find(m->s, element);
    if (to == NO_INDEX)
        m->s->actors.at[from].has_more = true;
    else
        bits_add(row(m, from), to);
}

static gmc_set *drawn_states(scene *s) {
    if (s->w->model->listed) {
        gmc_set *drawn = sets_empty_listed(s->w->model);
        for (size_t i = 0; i < s->actors.count; i++)
            bits_add(drawn->bits, s->actors.at[i].element);
        return drawn;
    }
    expr **singles = NEW_ARRAY(s->memory, expr *, s->actors.count);
    for (size_t i = 0; i < s->actors.count; i++)
        singles[i] = expr_given(world_single_now(s->w, s->actors.at[i].element));
    return world_compute(s->w, make_junction(s->w->ctx, GMC_EXPR_BOOK, singles, s->actors.count));
}

/* A closure may have far more successors than are drawn, so each pair is asked for. */
static void fill_listed_row(matrix *m, expr *along, uint32_t from) {
    const scene *s = m->s;
    for (uint32_t to = 0; to < m->size; to++)
        if (world_relates(s->w, along, s->actors.at[from].element, s->actors.at[to].element))
            bits_add(row(m, from), to);
}

static void fill_symbolic_row(matrix *m, expr *along, uint32_t from, gmc_set *drawn) {
    const scene *s = m->s;
    crowd c = crowd_of_successors(s->w, s->memory, along, s->actors.at[from].element, drawn);
    for (uint32_t element; (element = crowd_next(s->w, &c)) != NO_INDEX;)
        add_pair(m, from, element);
}

/* Any relation, whether its pairs are stored or not. */
static void fill_by_steps(matrix *m, uint32_t relation, gmc_set *drawn) {
    world *w = m->s->w;
    expr *name = expr_named(w->ctx, GMC_EXPR_RELATION, names_at(&w->model->relations, relation), 0);
    expr *along = world_relation(w, lower(w->lowering, name, w->lowering->outermost));
    expr *outside = make_and(scope_domain(w->lowering->outermost), make_not(expr_given(drawn)));
    gmc_set *leaving = world_compute(w, lower_follow(w->lowering, along, outside));
    for (uint32_t from = 0; from < m->size; from++) {
        actor *a = &m->s->actors.at[from];
        a->has_more |= world_contains(w, leaving, a->element);
        if (w->model->listed)
            fill_listed_row(m, along, from);
        else
            fill_symbolic_row(m, along, from, drawn);
    }
}

/* The stored pairs that start at an actor, as (actor, element), for each relation. */
static index_vec *stored_pairs(scene *s) {
    const adjacency *rows = &s->w->model->listed->forward;
    index_vec *pairs = NEW_ARRAY(s->memory, index_vec, names_count(&s->w->model->relations));
    for (uint32_t from = 0; from < s->actors.count; from++) {
        uint32_t element = s->actors.at[from].element;
        for (size_t e = rows->offsets[element]; e < rows->offsets[element + 1]; e++) {
            index_vec *own = &pairs[adjacency_label(rows, e)];
            spend(s->w->ctx, 2);
            vec_push(s->memory, own, from);
            vec_push(s->memory, own, rows->targets[e]);
        }
    }
    return pairs;
}

void scene_add_relations(scene *s) {
    gmc_model *model = s->w->model;
    const index_vec *pairs = model->listed ? stored_pairs(s) : NULL;
    gmc_set *drawn = NULL;
    matrix m = {s, NULL, (uint32_t)s->actors.count, bits_words(s->actors.count), NULL};
    m.bits = NEW_ARRAY(s->memory, uint64_t, m.size *m.words);
    for (uint32_t i = 0; i < gmc_model_relation_count(model); i++) {
        relation_info info = model->relation_infos.at[i];
        bool is_stored = pairs && !info.closure && !info.is_classes;
        m.name = model_relation_name(model, i);
        if (info.arity != 2 || (is_stored && !pairs[i].count))
            continue;
        spend(s->w->ctx, m.size * m.words);
        memset(m.bits, 0, m.size * m.words * sizeof *m.bits);
        for (size_t k = 0; is_stored && k < pairs[i].count; k += 2)
            add_pair(&m, pairs[i].at[k], pairs[i].at[k + 1]);
        if (!is_stored)
            fill_by_steps(&m, i, drawn ? drawn : (drawn = drawn_states(s)));
        connect_matrix(&m);
    }
}
