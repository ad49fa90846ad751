/* Tarjan's strongly connected components of a game's region, without recursion. */
#include "explicit/game.h"

#include "base/limits.h"
#include "base/progress.h"

#define FINISHED UINT32_MAX

typedef struct visit {
    position at;
    uint32_t move, edge; /* the next to try; the edge counts from the start of its row */
    uint32_t lowest;
} visit;

typedef struct search {
    game *g;
    uint32_t rank;
    VEC(visit) path;
    index_vec unfinished;
    index_vec *finished, *ends;
} search;

/* Its place among the unfinished positions, from 1; 0 before its visit. */
static uint32_t *number_of(const search *s, position p) {
    return &counters_of(s->g, node_at(s->g, p))[element_at(s->g, p)];
}

static bool next_successor(search *s, visit *v, position *successor) {
    const game_node *n = node_at(s->g, v->at);
    uint32_t element = element_at(s->g, v->at);
    for (; v->move < n->moves.count; v->move++, v->edge = 0) {
        const game_move *m = n->moves.at[v->move];
        if (m->rank < s->rank || !passes(m->source_guard, element))
            continue;
        uint32_t first = m->rows ? m->ahead->offsets[element] : 0;
        uint32_t length = m->rows ? m->ahead->offsets[element + 1] - first : 1;
        while (v->edge < length) {
            size_t e = (size_t)first + v->edge++;
            uint32_t target = m->rows ? m->ahead->targets[e] : element;
            spend(s->g->x->v.ctx, 2);
            if ((m->rows && !rows_admit(m->rows, m->ahead, e)) ||
                !passes(m->target_guard, target) || !is_open(m->to, target))
                continue;
            *successor = m->to->base | target;
            return true;
        }
    }
    return false;
}

static void enter(search *s, position p) {
    spend(s->g->x->v.ctx, 2);
    vec_push(s->g->memory, &s->unfinished, p);
    *number_of(s, p) = (uint32_t)s->unfinished.count;
    vec_push(s->g->memory, &s->path, (visit){.at = p, .lowest = (uint32_t)s->unfinished.count});
}

static void leave(search *s) {
    visit done = vec_pop(&s->path);
    if (done.lowest < *number_of(s, done.at)) {
        if (done.lowest < vec_last(&s->path).lowest)
            vec_last(&s->path).lowest = done.lowest;
        return;
    }
    while (s->unfinished.count >= done.lowest) {
        spend(s->g->x->v.ctx, 1);
        position p = vec_pop(&s->unfinished);
        *number_of(s, p) = FINISHED;
        vec_push(s->g->memory, s->finished, p);
    }
    vec_push(s->g->memory, s->ends, (uint32_t)s->finished->count);
}

static void search_from(search *s, position start) {
    if (!*number_of(s, start))
        enter(s, start);
    while (s->path.count) {
        visit *v = &vec_last(&s->path);
        position successor;
        if (!next_successor(s, v, &successor))
            leave(s);
        else if (!*number_of(s, successor))
            enter(s, successor);
        else if (*number_of(s, successor) < v->lowest)
            v->lowest = *number_of(s, successor);
    }
}

void find_components(game *g, region r, uint32_t rank, index_vec *positions, index_vec *ends) {
    search s = {.g = g, .rank = rank, .finished = positions, .ends = ends};
    for (const batch *b = r.at; b < r.at + r.count; b++)
        for (uint64_t rest = b->members; rest; rest &= rest - 1)
            search_from(&s, g->nodes[b->node].base | first_member(b->word, rest));
    for (size_t i = 0; i < positions->count; i++) {
        spend(g->x->v.ctx, 1);
        *number_of(&s, positions->at[i]) = 0;
    }
    vec_release(g->memory, &s.path);
    vec_release(g->memory, &s.unfinished);
}

uint32_t condense(game *g, pool *memory, adjacency *edges) {
    index_vec positions = {0};
    index_vec ends = {0};
    index_vec targets = {0};
    find_components(g, open_positions(g), 0, &positions, &ends);
    search s = {.g = g};
    uint32_t *offsets = NEW_ARRAY(memory, uint32_t, ends.count + 1);
    for (uint32_t c = 0, first = 0; c < ends.count; first = ends.at[c++]) {
        for (uint32_t i = first; i < ends.at[c]; i++) {
            spend(g->x->v.ctx, 1);
            *number_of(&s, positions.at[i]) = c;
        }
        for (uint32_t i = first; i < ends.at[c]; i++) {
            visit v = {.at = positions.at[i]};
            for (position successor; next_successor(&s, &v, &successor);)
                if (*number_of(&s, successor) != c)
                    vec_push(memory, &targets, *number_of(&s, successor));
        }
        if (targets.count > MAX_EDGES)
            raise_out_of_memory(g->x->v.ctx);
        offsets[c + 1] = (uint32_t)targets.count;
    }
    *edges = (adjacency){.offsets = offsets, .targets = targets.at};
    return (uint32_t)ends.count;
}
