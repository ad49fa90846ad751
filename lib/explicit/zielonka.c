/* Zielonka's algorithm, with ranks on the moves. A region that takes many rounds is split into its
 * strongly connected components, so that a deep graph is not peeled one layer a round.
 *
 * A position outside the present region is always marked as won, and a move to it loses for the
 * player who could take it; so the marks alone describe the subgame. */
#include "explicit/game.h"

#include "base/progress.h"
#include "base/stack.h"

enum { ROUNDS_BEFORE_SPLITTING = 3 };

static void award_region(game *g, region r, bool player) {
    spend(g->x->v.ctx, r.count);
    for (size_t i = 0; i < r.count; i++)
        award(&g->nodes[r.at[i].node], player, r.at[i].word, r.at[i].members);
}

/* Opens the player's positions again and keeps only those; says whether that is all of them. */
static bool reopen(game *g, region *r, bool player) {
    size_t kept = 0;
    bool is_whole = true;
    for (size_t i = 0; i < r->count; i++) {
        batch b = r->at[i];
        uint64_t *won = &g->nodes[b.node].won[player][b.word];
        is_whole &= (b.members & ~*won) == 0;
        b.members &= *won;
        *won &= ~b.members;
        r->at[kept] = b;
        kept += b.members != 0;
    }
    spend(g->x->v.ctx, r->count);
    r->count = kept;
    return is_whole;
}

static bool solve_by_components(game *g, region r, uint32_t rank) {
    index_vec positions = {0};
    index_vec ends = {0};
    VEC(batch) batches = {0};
    find_components(g, r, rank, &positions, &ends);
    bool splits = ends.count > 1;
    for (size_t i = 0, next = 0; splits && i < ends.count; i++) {
        for (batches.count = 0; next < ends.at[i]; next++) {
            uint32_t element = element_at(g, positions.at[next]);
            batch b = {UINT64_C(1) << element % 64, element / 64,
                       (uint32_t)(node_at(g, positions.at[next]) - g->nodes)};
            if (batches.count && vec_last(&batches).word == b.word &&
                vec_last(&batches).node == b.node)
                vec_last(&batches).members |= b.members;
            else
                vec_push(g->memory, &batches, b);
        }
        solve_region(g, (region){batches.at, batches.count}, rank);
    }
    vec_release(g->memory, &batches);
    vec_release(g->memory, &ends);
    vec_release(g->memory, &positions);
    return splits;
}

DEEPER3(bool, zielonka, game *, region, uint32_t)

/* Every position of the region has a move into it, and no player can force a way out to a win. */
static bool zielonka(game *g, region r, uint32_t rank) {
    if (stack_is_low(g->x->v.ctx))
        return zielonka_deeper(g->x->v.ctx, g, r, rank);
    bool player = g->first_player != rank % 2;
    if (rank == g->last_rank) {
        award_region(g, r, player);
        return true;
    }
    for (size_t round = 0, next_split = ROUNDS_BEFORE_SPLITTING; r.count > 0; round++) {
        if (round == next_split) {
            if (solve_by_components(g, r, rank))
                break;
            next_split += 1 + round / 2;
        }
        size_t bytes = r.count * sizeof *r.at;
        region rest = {(batch *)pool_copy(g->memory, r.at, bytes), r.count};
        attract(g, &rest, (attraction){player, rank, true});
        zielonka(g, rest, rank + 1);
        pool_release(g->memory, rest.at, bytes + 1);
        if (reopen(g, &r, player)) {
            award_region(g, r, player);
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
