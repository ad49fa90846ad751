/* A listed model in BDDs: an element is its code in binary, the highest bit on top. */
#include "bdd/space.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "eval/evaluator.h"
#include "eval/partition.h"
#include "expr/algebra.h"

enum { MAX_KEPT_RELATIONS = 1024 };

typedef struct listed_space {
    space base;
    pool *memory;
    const listed *listed;
    map kept; /* the BDD of an expression, plus one */
    dd cubes[2];
    dd_renaming *to_copy[2]; /* from the other of copies 0 and 1 */
} listed_space;

static int variable_of(const space *s, uint32_t bit, uint32_t copy) {
    return s->first_variables[bit] + (int)copy;
}

/* Rows of elements, to be made a BDD with column i over `copies[i]`, which ascend. */
typedef struct table {
    space *s;
    uint32_t width;
    const uint32_t *copies;
} table;

/* Moves the rows with a zero under `mask` to the front, and says how many there are. */
static size_t split_rows(const table *t, uint32_t *rows, size_t count, uint32_t column,
                         uint32_t mask) {
    size_t zeros = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t *row = rows + i * t->width;
        uint32_t *first_one = rows + zeros * t->width;
        zeros += !(row[column] & mask);
        for (uint32_t k = 0; k < t->width; k++) {
            uint32_t moved = row[k];
            row[k] = first_one[k];
            first_one[k] = moved;
        }
    }
    return zeros;
}

DEEPER4(dd, build, const table *, uint32_t *, size_t, size_t)

/* A radix sort in the order of the variables, which makes each node as it returns. */
static dd build(const table *t, uint32_t *rows, size_t count, size_t level) {
    space *s = t->s;
    gmc_context *ctx = context_of(s->model);
    if (count == 0)
        return DD_FALSE;
    if (level == (size_t)s->bit_count * t->width)
        return DD_TRUE;
    if (stack_is_low(ctx))
        return build_deeper(ctx, t, rows, count, level);
    spend(ctx, count);
    uint32_t bit = (uint32_t)(level / t->width);
    uint32_t column = (uint32_t)(level % t->width);
    size_t zeros = split_rows(t, rows, count, column, 1U << (s->bit_count - 1 - bit));
    size_t mark = dd_mark(s->dds);
    dd low = build(t, rows, zeros, level + 1);
    dd high = build(t, rows + zeros * t->width, count - zeros, level + 1);
    return dd_release(s->dds, mark,
                      dd_node(s->dds, variable_of(s, bit, t->copies[column]), low, high));
}

static dd encode(const table *t, uint32_t *rows, size_t count) {
    for (size_t i = 0; t->s->codes && i < count * t->width; i++) {
        spend(context_of(t->s->model), 1);
        rows[i] = t->s->codes[rows[i]];
    }
    return build(t, rows, count, 0);
}

/* Consumes `rows`. */
static dd dd_of_rows(listed_space *l, index_vec *rows, uint32_t width, const uint32_t *copies) {
    dd f = encode(&(table){&l->base, width, copies}, rows->at, rows->count / width);
    vec_release(l->memory, rows);
    return f;
}

static const uint32_t FIRST_COPIES[] = {0, 1};

static dd elements_below(space *s, uint32_t count) {
    if (count >> s->bit_count)
        return DD_TRUE;
    dd f = DD_FALSE;
    for (uint32_t bit = s->bit_count; bit-- > 0;) {
        bool is_set = count >> (s->bit_count - 1 - bit) & 1;
        f = dd_node(s->dds, variable_of(s, bit, 0), is_set ? DD_TRUE : f, is_set ? f : DD_FALSE);
    }
    return f;
}

static dd atom(space *s, const expr *e) {
    listed_space *l = (listed_space *)s;
    const listed *model = l->listed;
    if (e->kind == EXPR_UNIVERSE)
        return elements_below(s, model->element_count);
    if (e->kind == GMC_EXPR_STATE)
        return elements_below(s, model->state_count);
    index_vec rows = {0};
    if (e->kind == EXPR_ATOM) {
        const index_vec *members = &model->letters[e->number];
        for (size_t i = 0; i < members->count; i++)
            vec_push(l->memory, &rows, members->at[i]);
    } else {
        const uint64_t *bits = e->kind == EXPR_GIVEN ? given_set(e)->bits : model->initial;
        FOR_EACH_BIT (state, bits,
                      e->kind == EXPR_GIVEN ? model->element_count : model->state_count)
            vec_push(l->memory, &rows, (uint32_t)state);
    }
    return dd_of_rows(l, &rows, 1, FIRST_COPIES);
}

static void add_pair(listed_space *l, index_vec *rows, uint32_t from, uint32_t to) {
    vec_push(l->memory, rows, from);
    vec_push(l->memory, rows, to);
}

/* The stored pairs or, for classes, each element with its leader. */
static dd listed_pairs(listed_space *l, expr *relation) {
    uintptr_t known = map_find(&l->kept, (uintptr_t)relation, 0);
    if (known)
        return (dd)known - 1;
    const adjacency *edges = &l->listed->forward;
    pool *work = pool_child(l->memory);
    const uint32_t *leaders =
        relation->kind == EXPR_CLASSES ? partition_leaders(work, l->listed, relation) : NULL;
    index_vec rows = {0};
    for (uint32_t from = 0; from < l->listed->element_count; from++) {
        spend(l->memory->ctx, 1 + edges->offsets[from + 1] - edges->offsets[from]);
        if (leaders)
            add_pair(l, &rows, from, leaders[from]);
        for (size_t e = edges->offsets[from]; !leaders && e < edges->offsets[from + 1]; e++)
            if (labels_contain(relation, adjacency_label(edges, e)))
                add_pair(l, &rows, from, edges->targets[e]);
    }
    pool_destroy(work);
    dd f = dd_keep(l->base.dds, dd_of_rows(l, &rows, 2, FIRST_COPIES));
    map_store(&l->kept, (uintptr_t)expr_hold(l->memory, relation), 0, (uintptr_t)f + 1);
    l->base.is_stale = l->kept.count > MAX_KEPT_RELATIONS;
    return f;
}

static dd step(space *s, expr *relation, bool is_image, dd a, dd b) {
    listed_space *l = (listed_space *)s;
    manager *m = s->dds;
    if (is_everything(relation))
        return dd_and_exists(m, a, b, l->cubes[0]);
    dd pairs = listed_pairs(l, relation);
    dd from = dd_and(m, a, b);
    bool is_classes = relation->kind == EXPR_CLASSES;
    if (!is_image && !is_classes)
        return dd_and_exists(m, pairs, dd_rename(m, from, l->to_copy[1]), l->cubes[1]);
    dd image = dd_and_exists(m, pairs, from, l->cubes[0]);
    return is_classes ? dd_and_exists(m, pairs, image, l->cubes[1])
                      : dd_rename(m, image, l->to_copy[0]);
}

static dd_renaming *renaming(listed_space *l, const uint32_t *from, const uint32_t *to,
                             uint32_t count) {
    const space *s = &l->base;
    size_t size = (size_t)s->bit_count * count;
    int *variables = NEW_ARRAY(l->memory, int, 2 * size);
    for (size_t i = 0; i < size; i++) {
        variables[i] = variable_of(s, (uint32_t)(i / count), from[i % count]);
        variables[size + i] = variable_of(s, (uint32_t)(i / count), to[i % count]);
    }
    dd_renaming *result = dd_renaming_new(s->dds, variables, variables + size, size);
    pool_release(l->memory, variables, 2 * size * sizeof *variables);
    return result;
}

static dd pairs(space *s, expr *relation) {
    listed_space *l = (listed_space *)s;
    if (is_everything(relation))
        return DD_TRUE;
    dd stored = listed_pairs(l, relation);
    if (relation->kind == EXPR_EDGES)
        return stored;
    uintptr_t known = map_find(&l->kept, (uintptr_t)relation, 1);
    if (known)
        return (dd)known - 1;
    /* Two elements with one leader, which copy 2 holds. */
    manager *m = s->dds;
    dd first = dd_rename(m, stored, renaming(l, FIRST_COPIES, (uint32_t[]){0, 2}, 2));
    dd second = dd_rename(m, stored, renaming(l, FIRST_COPIES, (uint32_t[]){1, 2}, 2));
    dd leaders = dd_rename(m, l->cubes[0], renaming(l, FIRST_COPIES, (uint32_t[]){2}, 1));
    dd f = dd_keep(m, dd_and_exists(m, first, second, leaders));
    map_store(&l->kept, (uintptr_t)relation, 1, (uintptr_t)f + 1);
    return f;
}

static dd tuples(space *s, const expr *relation, const uint32_t *copies) {
    listed_space *l = (listed_space *)s;
    const listed_relation *r = &l->listed->relations[relation->number];
    uint32_t arity = s->model->relation_infos.at[relation->number].arity;
    pool *work = pool_child(l->memory);
    uint32_t *ascending = (uint32_t *)pool_copy(work, copies, arity * sizeof *copies);
    indices_sort_unique(ascending, arity);
    uint32_t *rows = NEW_ARRAY(work, uint32_t, r->tuple_count *arity);
    for (uint32_t position = 0; position < arity; position++) {
        uint32_t column = 0;
        while (ascending[column] != copies[position])
            column++;
        for (size_t i = 0; i < r->tuple_count; i++)
            rows[i * arity + column] = r->tuples[i * arity + position];
    }
    dd f = encode(&(table){s, arity, ascending}, rows, r->tuple_count);
    pool_destroy(work);
    return f;
}

static void extract_below(space *s, dd f, uint32_t bit, uint32_t prefix, uint64_t *bits) {
    spend(context_of(s->model), 1);
    if (f == DD_FALSE)
        return;
    if (bit == s->bit_count) {
        bits_add(bits, prefix);
        return;
    }
    bool tests_bit = f != DD_TRUE && dd_top_variable(s->dds, f) == variable_of(s, bit, 0);
    extract_below(s, tests_bit ? dd_low(s->dds, f) : f, bit + 1, 2 * prefix, bits);
    extract_below(s, tests_bit ? dd_high(s->dds, f) : f, bit + 1, 2 * prefix + 1, bits);
}

static void extract(space *s, dd f, gmc_set *into) {
    listed_space *l = (listed_space *)s;
    uint32_t count = l->listed->element_count;
    into->bits = bits_new(memory_of(into), count);
    uint64_t *by_code = s->codes ? bits_new(l->memory, count) : into->bits;
    extract_below(s, f, 0, 0, by_code);
    if (!s->codes)
        return;
    for (uint32_t element = 0; element < count; element++) {
        spend(l->memory->ctx, 1);
        if (bits_has(by_code, s->codes[element]))
            bits_add(into->bits, element);
    }
    pool_release(l->memory, by_code, bits_words(count) * sizeof *by_code);
}

static const space_ops LISTED_OPS = {
    .atom = atom, .step = step, .pairs = pairs, .tuples = tuples, .extract = extract};

space *listed_space_new(pool *p, gmc_model *model, uint32_t copies, size_t extra_variables) {
    listed_space *l = NEW(p, listed_space);
    *l = (listed_space){
        {.ops = &LISTED_OPS, .model = model, .bit_count = 1, .copies = copies < 4 ? 4 : copies},
        p,
        model->listed,
        .kept = {.memory = p}};
    space *s = &l->base;
    while ((model->listed->element_count - 1) >> s->bit_count)
        s->bit_count++;
    s->dds = manager_new(p, (size_t)s->bit_count * s->copies + extra_variables);
    s->first_variables = NEW_ARRAY(p, int, s->bit_count);
    for (uint32_t bit = 0; bit < s->bit_count; bit++)
        s->first_variables[bit] = (int)(bit * s->copies);
    l->to_copy[0] = renaming(l, (uint32_t[]){1}, FIRST_COPIES, 1);
    l->to_copy[1] = renaming(l, FIRST_COPIES, (uint32_t[]){1}, 1);
    l->cubes[0] = dd_keep(s->dds, dd_cube(s->dds, s->first_variables, s->bit_count));
    l->cubes[1] = dd_keep(s->dds, dd_rename(s->dds, l->cubes[0], l->to_copy[1]));
    return s;
}
