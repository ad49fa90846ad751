#include "eval/partition.h"

#include "base/progress.h"

/* Splits the classes of `leaders` by `other`, walking each class through a chain of its members. */
static void refine(pool *p, uint32_t *leaders, const uint32_t *other, uint32_t count) {
    pool *work = pool_child(p);
    uint32_t *next = NEW_ARRAY(work, uint32_t, count); /* 0 ends a chain, since 0 follows nothing */
    for (uint32_t x = count; x-- > 0;) {
        spend(p->ctx, 1);
        if (leaders[x] == x)
            continue;
        next[x] = next[leaders[x]];
        next[leaders[x]] = x;
    }
    struct part {
        uint32_t whole_plus_one, leader;
    } *parts = NEW_ARRAY(work, struct part, count);
    uint32_t *refined = pool_alloc_raw(work, count, sizeof *refined);
    for (uint32_t whole = 0; whole < count; whole++) {
        if (leaders[whole] != whole)
            continue;
        uint32_t x = whole;
        do {
            spend(p->ctx, 2);
            struct part *part = &parts[other[x]];
            if (part->whole_plus_one != whole + 1)
                *part = (struct part){whole + 1, x};
            refined[x] = part->leader;
            x = next[x];
        } while (x);
    }
    for (uint32_t x = 0; x < count; x++)
        leaders[x] = refined[x];
    pool_destroy(work);
}

const uint32_t *partition_leaders(pool *p, const listed *model, const expr *classes) {
    const uint32_t *indices = expr_indices(classes);
    if (expr_index_count(classes) == 1)
        return model->relations[indices[0]].leaders;
    uint32_t *leaders = NEW_ARRAY(p, uint32_t, model->element_count);
    for (size_t i = 0; i < expr_index_count(classes); i++)
        refine(p, leaders, model->relations[indices[i]].leaders, model->element_count);
    return leaders;
}
