/* Whole copies of an element's bits: how many an expression needs, and moves between them. */
#include "bdd/engine.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/algebra.h"

#include <sys/param.h>

typedef struct census {
    gmc_context *ctx;
    map heights; /* plus one */
    uint32_t work_copies, points;
} census;

static uint32_t work_copies_at(expr *e) {
    switch (e->kind) {
    case GMC_EXPR_FOLLOW: return e->operands[0]->kind == EXPR_CLASSES ? 1 : 2;
    case GMC_EXPR_ATLEAST: return 2;
    case GMC_EXPR_STAR:
    case GMC_EXPR_COMPOSE: return 3;
    case GMC_EXPR_DRAFT: return draft_copies(e);
    default: return 1;
    }
}

DEEPER2(uint32_t, height, census *, expr *)

/* How deeply `here` nests in `e`; a closed `here` starts afresh. */
static uint32_t height(census *c, expr *e) {
    if (e->count == 0)
        return 0;
    if (stack_is_low(c->ctx))
        return height_deeper(c->ctx, c, e);
    uintptr_t known = map_find(&c->heights, (uintptr_t)e, 0);
    if (known)
        return (uint32_t)known - 1;
    uint32_t needed = work_copies_at(e), deepest = 0;
    c->work_copies = MAX(c->work_copies, needed);
    spend(c->ctx, 4 + e->count);
    for (uint32_t i = 0; i < e->count; i++) {
        uint32_t own = height(c, e->operands[i]);
        deepest = MAX(deepest, own);
    }
    deepest += e->kind == GMC_EXPR_HERE;
    c->points = MAX(c->points, deepest);
    if (e->kind == GMC_EXPR_HERE && expr_is_closed(e))
        deepest = 0;
    map_store(&c->heights, (uintptr_t)e, 0, deepest + 1U);
    return deepest;
}

uint32_t copies_needed(expr *e, uint32_t *work_copies) {
    census c = {e->ctx, {.memory = scratch(e->ctx)}, 1, 0};
    height(&c, e);
    map_release(&c.heights);
    /* A space may step through copy 1 whatever the expression is. */
    *work_copies = MAX(c.work_copies, c.points ? 2U : 1U);
    return *work_copies + c.points;
}

static void append_copy(const space *s, pool *p, int **variables, size_t start, uint32_t copy) {
    *variables =
        pool_resize(p, *variables, start * sizeof(int), (start + s->bit_count) * sizeof(int));
    for (uint32_t bit = 0; bit < s->bit_count; bit++)
        (*variables)[start + bit] = s->first_variables[bit] + (int)copy;
}

dd copy_cube(engine *kept, uint32_t copy) {
    uintptr_t known = map_find(&kept->cubes, copy, 0);
    if (known)
        return (dd)known;
    const space *s = kept->space;
    int *variables = NULL;
    append_copy(s, kept->memory, &variables, 0, copy);
    dd cube = dd_keep(s->dds, dd_cube(s->dds, variables, s->bit_count));
    map_store(&kept->cubes, copy, 0, (uintptr_t)cube);
    return cube;
}

/* In halves, so that the cost does not depend on the order of the bits. */
static dd bits_equal(const space *s, uint32_t first, uint32_t second, uint32_t from, uint32_t to) {
    manager *m = s->dds;
    if (from == to)
        return DD_TRUE;
    if (to - from == 1)
        return dd_iff(m, dd_variable(m, s->first_variables[from] + (int)first),
                      dd_variable(m, s->first_variables[from] + (int)second));
    size_t mark = dd_mark(m);
    uint32_t middle = from + (to - from) / 2;
    dd low = bits_equal(s, first, second, from, middle);
    return dd_release(m, mark, dd_and(m, low, bits_equal(s, first, second, middle, to)));
}

dd copies_equal(engine *kept, uint32_t first, uint32_t second) {
    uintptr_t known = map_find(&kept->equalities, first, second);
    if (known)
        return (dd)known;
    const space *s = kept->space;
    dd equal = dd_keep(s->dds, bits_equal(s, first, second, 0, s->bit_count));
    map_store(&kept->equalities, first, second, (uintptr_t)equal);
    return equal;
}

static dd rename_copies(engine *kept, dd f, const uint32_t from[2], const uint32_t to[2]) {
    const space *s = kept->space;
    uintptr_t key = (uintptr_t)to[0] * 3 + from[0];
    dd_renaming *renaming = (dd_renaming *)map_find(&kept->renamings, key, to[1]);
    if (!renaming) {
        int *sources = NULL;
        int *targets = NULL;
        size_t count = 0;
        for (int i = 0; i < 2 && to[i] != NO_INDEX; i++, count += s->bit_count) {
            append_copy(s, kept->memory, &sources, count, from[i]);
            append_copy(s, kept->memory, &targets, count, to[i]);
        }
        renaming = dd_renaming_new(s->dds, sources, targets, count);
        map_store(&kept->renamings, key, to[1], (uintptr_t)renaming);
    }
    return dd_rename(s->dds, f, renaming);
}

dd move_copies(engine *kept, dd f, uint32_t first, uint32_t second) {
    if (first == 0 && (second == 1 || second == NO_INDEX))
        return f;
    return rename_copies(kept, f, (uint32_t[]){0, 1}, (uint32_t[]){first, second});
}

dd lower_third_copy(engine *kept, dd f) {
    return rename_copies(kept, f, (uint32_t[]){2, 0}, (uint32_t[]){1, NO_INDEX});
}
