/* Sets up the game of a system of equations, and reads off its solution. */
#include "explicit/game.h"

#include "base/progress.h"
#include "eval/equations.h"

#include <string.h>

static bool is_by_classes(const move *m) {
    return m->relation && m->relation->kind == EXPR_CLASSES;
}

static game_node *add_node(game *g, const equation *e) {
    game_node *n = &g->nodes[g->node_count];
    *n = (game_node){.owner = !e->is_universal,
                     .needed = e->needed,
                     .base = (position)((uint64_t)g->node_count++ << g->shift)};
    n->waiting = bits_new(g->memory, g->x->size);
    n->counted = bits_new(g->memory, g->x->size);
    for (int player = 0; player <= 1; player++) {
        const set *decided = player ? e->true_at : e->false_at;
        n->won[player] = bits_new(g->memory, g->x->size);
        if (decided)
            memcpy(n->won[player], decided->words, g->x->words * sizeof(uint64_t));
        n->has_won[player] = bits_next(n->won[player], g->x->size, 0) < g->x->size;
    }
    return n;
}

static void add_move(game *g, game_move m) {
    game_move *kept = NEW(g->memory, game_move);
    *kept = m;
    kept->ahead = m.rows ? rows_side(g->x, m.rows, m.is_backward) : NULL;
    vec_push(g->memory, &m.from->moves, kept);
    vec_push(g->memory, &m.to->arrivals, kept);
}

static void translate_move(game *g, const move *m) {
    game_move step = {.from = &g->nodes[m->from],
                      .to = &g->nodes[m->to],
                      .rank = m->rank,
                      .source_guard = m->source_guard ? m->source_guard->words : NULL,
                      .target_guard = m->target_guard ? m->target_guard->words : NULL};
    if (is_by_classes(m)) {
        /* First to the leader of the class and then to a member, so that no pair is listed. */
        step.rows = class_rows(g->x, m->relation);
        game_node *leaders = add_node(
            g, &(equation){.is_universal = !step.from->owner, .needed = step.from->needed});
        step.from->needed = 1;
        add_move(g, (game_move){step.from, leaders, step.rows, true, NULL, step.source_guard, NULL,
                                g->last_rank});
        step.from = leaders;
        step.source_guard = NULL;
    } else if (m->relation) {
        step.rows = listed_rows(g->x, m->relation, step.from->needed > 1);
    }
    add_move(g, step);
}

/* Later states first: files list states as a search met them, so most edges lead to later ones. */
region open_positions(game *g) {
    region r = {pool_alloc_raw(g->memory, g->node_count * g->x->words, sizeof(batch)), 0};
    uint64_t elements = ~UINT64_C(0) >> (g->x->words * 64 - g->x->size);
    for (uint32_t word = (uint32_t)g->x->words; word-- > 0; elements = ~UINT64_C(0)) {
        spend(g->x->v.ctx, g->node_count);
        for (uint32_t node = g->node_count; node-- > 0;) {
            uint64_t *const *won = g->nodes[node].won;
            r.at[r.count] = (batch){elements & ~(won[0][word] | won[1][word]), word, node};
            r.count += r.at[r.count].members != 0;
        }
    }
    return r;
}

bool game_open(game *g, explicit_engine *x, const equations *system, pool *memory) {
    *g = (game){.x = x,
                .memory = memory,
                .first_player = !system->is_least,
                .last_rank = system->last_rank};
    while ((UINT64_C(1) << g->shift) < x->size)
        g->shift++;
    uint64_t node_count = system->unknowns.count;
    for (size_t i = 0; i < system->moves.count; i++)
        node_count += is_by_classes(&system->moves.at[i]);
    if (node_count << g->shift > UINT32_MAX)
        return false;
    /* Thresholds are no moves of a parity game, though one attractor can count them. */
    for (size_t i = 0; i < system->unknowns.count; i++)
        if (system->unknowns.at[i].needed > 1 && system->last_rank > 0)
            return false;
    g->nodes = NEW_ARRAY(memory, game_node, node_count);
    for (size_t i = 0; i < system->unknowns.count; i++)
        add_node(g, &system->unknowns.at[i]);
    for (size_t i = 0; i < system->moves.count; i++)
        translate_move(g, &system->moves.at[i]);
    return true;
}

set *explicit_solve(evaluator *v, const equations *system) {
    explicit_engine *x = explicit_of(v);
    game g;
    if (!game_open(&g, x, system, pool_child(v->memory))) {
        pool_destroy(g.memory);
        return NULL;
    }
    region all = open_positions(&g);
    if (g.last_rank == 0)
        attract(&g, &all, (attraction){.player = system->is_least});
    else
        solve_region(&g, all, 0);
    set *won = explicit_set_new(x);
    memcpy(won->words, g.nodes[0].won[system->is_least], x->words * sizeof(uint64_t));
    pool_destroy(g.memory);
    return system->is_least ? won : set_not(v, won);
}
