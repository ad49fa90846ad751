/* Zielonka's algorithm, with ranks on the moves. A region that takes many rounds is split into its
 * strongly connected components, so that a deep graph is not peeled one layer a round.
 *
 * A position outside the present region is always marked as won, and a move to it loses for the
 * player who could take it; so the marks alone describe the subgame. */
#include "explicit/game.h"

#include "base/progress.h"
#include "base/stack.h"

enum { ROUNDS_BEFORE_SPLITTING = 3 };

static region copy_of(game *g, region r) {
    return (region){(position *)pool_copy(g->memory, r.at, r.count * sizeof *r.at), r.count};
}

static void award(game *g, region r, bool player) {
    spend(g->x->v.ctx, r.count);
    for (size_t i = 0; i < r.count; i++)
        bits_add(node_at(g, r.at[i])->won[player], element_at(g, r.at[i]));
}

/* Opens the player's positions again, and keeps only those. */
static void reopen(game *g, region *r, bool player) {
    size_t kept = 0;
    for (size_t i = 0; i < r->count; i++) {
        position p = r->at[i];
        uint64_t *won = node_at(g, p)->won[player];
        r->at[kept] = p;
        kept += bits_has(won, element_at(g, p));
        bits_remove(won, element_at(g, p));
    }
    spend(g->x->v.ctx, r->count);
    r->count = kept;
}

static bool solve_by_components(game *g, region r, uint32_t rank) {
    index_vec ends = {0};
    order_by_components(g, r, rank, &ends);
    bool splits = ends.count > 1;
    for (size_t i = 0, start = 0; splits && i < ends.count; start = ends.at[i++])
        solve_region(g, (region){r.at + start, ends.at[i] - start}, rank);
    vec_release(g->memory, &ends);
    return splits;
}

DEEPER3(bool, zielonka, game *, region, uint32_t)

/* Every position of the region has a move into it, and no player can force a way out to a win. */
static bool zielonka(game *g, region r, uint32_t rank) {
    if (stack_is_low(g->x->v.ctx))
        return zielonka_deeper(g->x->v.ctx, g, r, rank);
    bool player = g->first_player != rank % 2;
    if (rank == g->last_rank) {
        award(g, r, player);
        return true;
    }
    for (size_t round = 0, next_split = ROUNDS_BEFORE_SPLITTING; r.count > 0; round++) {
        if (round == next_split) {
            if (solve_by_components(g, r, rank))
                break;
            next_split += 1 + round / 2;
        }
        size_t size = r.count;
        region rest = copy_of(g, r);
        attract(g, &rest, (attraction){player, rank, true});
        zielonka(g, rest, rank + 1);
        pool_release(g->memory, rest.at, size * sizeof *rest.at + 1);

        reopen(g, &r, player);
        if (r.count == size) {
            award(g, r, player);
            break;
        }
        attract(g, &r, (attraction){!player, rank, false});
    }
    return true;
}

void solve_region(game *g, region r, uint32_t rank) {
    attract(g, &r, (attraction){.player = false, .rank = rank});
    attract(g, &r, (attraction){.player = true, .rank = rank});
    zielonka(g, r, rank);
}
