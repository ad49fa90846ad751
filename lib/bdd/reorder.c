/* When to sift, and the way from BuDDy's table to the sifter's copy and back. Sifting gets a budget
 * in proportion to the work done since the last time, so a good order costs little to keep. */
#include "bdd/kernel.h"
#include "bdd/sift.h"

#include <string.h>
#include <sys/param.h>

enum {
    MAX_SIFTED_VARIABLES = 16384,
    /* Early sifting is cheap and pays most, so it may borrow from the work that is to come. */
    ADVANCE_PER_STEP = 6,
    MAX_ADVANCE = 1500000,
    SIFT_STEPS_PER_STEP = 6, /* they take as long as one of a recursion */
    WORK_PER_LOOK_PER_NODE = 4,
};

void dd_enable_reordering(manager *m, const uint32_t *blocks) {
    reordering *r = &m->reorder;
    if (m->variable_count > MAX_SIFTED_VARIABLES)
        return;
    for (size_t i = 0; i < m->variable_count; i++)
        vec_push(m->memory, &r->blocks, blocks[i]);
    r->threshold = m->ctx->options.reorder_threshold;
    r->threshold += r->threshold * m->variable_count / 1000;
}

bool dd_allow_reordering(manager *m, bool is_allowed) {
    bool was_allowed = m->reorder.is_allowed;
    m->reorder.is_allowed = is_allowed && m->reorder.blocks.count;
    return was_allowed;
}

void dd_keep_deadlines(manager *m, bool keeps) {
    m->reorder.keeps_deadlines = keeps;
}

void dd_tolerate(manager *m, size_t nodes) {
    m->reorder.threshold += 2 * nodes;
}

uint32_t dd_order_version(const manager *m) {
    return m->reorder.version;
}

static void visit_all(manager *m, const dd *roots, size_t count, dd_vec *nodes) {
    for (size_t i = 0; i < count; i++)
        nodes_visit(m, roots[i], SIZE_MAX, nodes);
}

static dd_vec live_nodes(manager *m) {
    dd_vec nodes = {0};
    visit_all(m, m->slots.at, m->slots.count, &nodes);
    visit_all(m, m->stack.at, m->stack.count, &nodes);
    nodes_unmark(&nodes);
    return nodes;
}

static uint64_t sifting_budget(const manager *m) {
    uint64_t budget =
        (m->work - m->reorder.last_work) / 2 + MIN(ADVANCE_PER_STEP * m->work, MAX_ADVANCE);
    /* A trial must keep most of what it has left for its own work. */
    const work_meter *meter = m->meter;
    return meter && meter->limit ? MIN(budget, (meter->limit - meter->done) / 8) : budget;
}

bool reorder_is_due(manager *m) {
    reordering *r = &m->reorder;
    if (!r->is_allowed || m->work < r->next_look)
        return false;
    dd_vec nodes = live_nodes(m);
    size_t live = nodes.count;
    vec_release(m->memory, &nodes);
    r->next_look = m->work + WORK_PER_LOOK_PER_NODE * (live + r->threshold);
    if (live > r->threshold && r->keeps_deadlines && m->deadline &&
        m->work + sifting_budget(m) > m->deadline) {
        m->deadline = 1;
        r->next_look = 0;
    }
    return live > r->threshold;
}

static void pause_sifting(void *argument, size_t steps) {
    buddy_pause(argument, steps / SIFT_STEPS_PER_STEP + 1);
}

/* Copies the live nodes, and gives the place in BuDDy's table of each that must keep it, or 0. */
static dd *copy_out(manager *m, sifter *s) {
    size_t mark = dd_mark(m);
    for (int variable = 0; variable < (int)m->variable_count; variable++) {
        protect(m, bdd_ithvar(variable));
        protect(m, bdd_nithvar(variable));
    }
    dd_vec nodes = live_nodes(m);
    dd *places = NEW_ARRAY(s->memory, dd, nodes.count + 2);
    /* The table's chains are rebuilt afterwards, so meanwhile they hold the nodes' numbers. */
    bddnodes[DD_FALSE].next = DD_FALSE;
    bddnodes[DD_TRUE].next = DD_TRUE;
    for (size_t i = 0; i < nodes.count; i++)
        bddnodes[nodes.at[i]].next = (int)i + 2;
    vec_reserve(s->memory, &s->nodes, nodes.count + nodes.count / 4 + 2);
    for (uint32_t i = 0; i < 2; i++)
        vec_push(s->memory, &s->nodes, (sift_node){UINT32_MAX, i, i, 0, 1});
    for (size_t i = 0; i < nodes.count; i++) {
        buddy_node n = bddnodes[nodes.at[i]];
        vec_push(s->memory, &s->nodes,
                 (sift_node){(uint32_t)bddlevel2var[n.level], (uint32_t)bddnodes[n.low].next,
                             (uint32_t)bddnodes[n.high].next, 0, 0});
    }
    for (size_t i = 0; i < m->stack.count + m->slots.count; i++) {
        dd root = i < m->stack.count ? m->stack.at[i] : m->slots.at[i - m->stack.count];
        places[bddnodes[root].next] = root;
        s->nodes.at[bddnodes[root].next].references = 1;
    }
    places[DD_TRUE] = DD_TRUE;
    vec_release(m->memory, &nodes);
    m->stack.count = mark;
    return places;
}

/* The copy is no larger than it was, so it fits. A collection then rebuilds the table's chains. */
static void copy_in(manager *m, const sifter *s, const dd *fixed, size_t fixed_count) {
    dd *places = NEW_ARRAY(s->memory, dd, s->nodes.count);
    memcpy(places, fixed, fixed_count * sizeof *fixed);
    for (int level = 0; level < (int)m->variable_count; level++) {
        bddlevel2var[level] = (int)s->order[level];
        bddvar2level[s->order[level]] = level;
    }
    for (dd f = 2; f < bddnodesize; f++)
        bddnodes[f].low = -1;
    for (size_t i = 2; i < fixed_count; i++)
        if (fixed[i])
            bddnodes[fixed[i]].low = 0;
    dd vacant = 2;
    for (size_t i = 2; i < s->nodes.count; i++) {
        if (places[i] || !s->nodes.at[i].references)
            continue;
        while (bddnodes[vacant].low >= 0)
            vacant++;
        places[i] = vacant++;
    }
    for (size_t i = 2; i < s->nodes.count; i++) {
        sift_node n = s->nodes.at[i];
        if (!n.references)
            continue;
        buddy_node *to = &bddnodes[places[i]];
        to->level = (unsigned)bddvar2level[n.variable];
        to->low = places[n.low];
        to->high = places[n.high];
    }
    memset(m->memo, 0, ((size_t)m->memo_mask + 1) * sizeof *m->memo);
    bdd_gbc();
}

void reorder_now(manager *m) {
    reordering *r = &m->reorder;
    sifter s = {.memory = pool_child(m->memory),
                .variable_count = (uint32_t)m->variable_count,
                .blocks = r->blocks.at,
                .pause = pause_sifting,
                .argument = m};
    bddrefstacktop = bddrefstack;
    s.order = (uint32_t *)(void *)pool_copy(s.memory, bddlevel2var,
                                            m->variable_count * sizeof *bddlevel2var);
    dd *fixed = copy_out(m, &s);
    size_t before = s.nodes.count;
    sift(&s, sifting_budget(m) * SIFT_STEPS_PER_STEP);
    copy_in(m, &s, fixed, before);
    pool_destroy(s.memory);
    r->version++;

    m->work += s.work / SIFT_STEPS_PER_STEP;
    r->last_work = m->work;
    /* The threshold always grows, so an operation that is started again comes to its end. */
    bool has_gained = s.size < before - before / 4;
    size_t least = r->threshold + r->threshold / 4 + 1;
    r->threshold = has_gained ? 2 * s.size : 8 * s.size;
    if (r->threshold < least)
        r->threshold = least;
}
