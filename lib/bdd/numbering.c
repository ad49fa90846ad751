/* Codes for a listed model's elements under which neighbours lie close. A step from a few elements
 * then stays within a small part of the relation's BDD, however the file numbered them. */
#include "base/progress.h"
#include "bdd/space.h"
#include "model/listed/listed.h"

enum { FEWEST_RENUMBERED = 257 };

/* Breadth first, along edges in both directions. */
static uint32_t *visiting_order(pool *p, gmc_model *model) {
    const listed *l = model->listed;
    const adjacency *ways[] = {&l->forward, listed_backward(model)};
    uint32_t *queue = NEW_ARRAY(p, uint32_t, l->element_count);
    bool *is_met = NEW_ARRAY(p, bool, l->element_count);
    for (uint32_t head = 0, tail = 0, root = 0; head < l->element_count; head++) {
        for (; head == tail; root++) {
            if (!is_met[root])
                queue[tail++] = root;
            is_met[root] = true;
        }
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const uint32_t *row = ways[i]->offsets + queue[head];
            spend(p->ctx, 1 + row[1] - row[0]);
            for (uint32_t edge = row[0]; edge < row[1]; edge++) {
                uint32_t other = ways[i]->targets[edge];
                if (!is_met[other])
                    queue[tail++] = other;
                is_met[other] = true;
            }
        }
    }
    return queue;
}

static unsigned digits_apart(uint32_t a, uint32_t b) {
    return a == b ? 0 : 32 - (unsigned)__builtin_clz(a > b ? a - b : b - a);
}

/* A generator's own numbering is often more regular, so a small gain is not taken. */
static bool is_much_closer(gmc_context *ctx, const listed *l, const uint32_t *codes) {
    uint64_t before = 0, after = 0;
    for (uint32_t from = 0; from < l->element_count; from++) {
        const uint32_t *row = l->forward.offsets + from;
        spend(ctx, 1 + row[1] - row[0]);
        for (uint32_t edge = row[0]; edge < row[1]; edge++) {
            before += digits_apart(from, l->forward.targets[edge]);
            after += digits_apart(codes[from], codes[l->forward.targets[edge]]);
        }
    }
    return 4 * after < 3 * before;
}

const uint32_t *listed_codes(pool *p, gmc_model *model) {
    const listed *l = model->listed;
    if (l->element_count < FEWEST_RENUMBERED)
        return NULL;
    pool *work = pool_child(p);
    const uint32_t *order = visiting_order(work, model);
    uint32_t *codes = NEW_ARRAY(p, uint32_t, l->element_count);
    uint32_t next[] = {0, l->state_count};
    for (uint32_t i = 0; i < l->element_count; i++) {
        spend(p->ctx, 1);
        codes[order[i]] = next[order[i] >= l->state_count]++;
    }
    pool_destroy(work);
    if (is_much_closer(p->ctx, l, codes))
        return codes;
    pool_release(p, codes, l->element_count * sizeof *codes);
    return NULL;
}
