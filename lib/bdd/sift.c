#include "bdd/sift.h"

#include "base/bits.h"
#include "bdd/dd.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_GROWTH_PERCENT = 105, MIN_BUCKETS = 4 };

static uint32_t *bucket_of(const sift_table *t, uint32_t low, uint32_t high) {
    return &t->buckets[(low * UINT64_C(0x9e3779b97f4a7c15) + high * UINT64_C(0xc2b2ae3d27d4eb4f)) >>
                           32 &
                       t->mask];
}

static void link_node(sifter *s, sift_table *t, uint32_t index) {
    sift_node *n = &s->nodes.at[index];
    uint32_t *bucket = bucket_of(t, n->low, n->high);
    n->next = *bucket;
    *bucket = index;
    t->count++;
}

/* Swaps scan every bucket, so a table shrinks as well as grows. */
static void fit_table(sifter *s, sift_table *t, size_t count) {
    size_t old_size = t->buckets ? (size_t)t->mask + 1 : 0, size = MIN_BUCKETS;
    if (old_size && count <= 2 * old_size && (old_size <= 4 * count || old_size == MIN_BUCKETS))
        return;
    while (size < count)
        size *= 2;
    uint32_t *old = t->buckets;
    *t = (sift_table){NEW_ARRAY(s->memory, uint32_t, size), (uint32_t)size - 1, 0};
    for (size_t i = 0; i < old_size; i++) {
        for (uint32_t index = old[i], next; index; index = next) {
            next = s->nodes.at[index].next;
            link_node(s, t, index);
        }
    }
    pool_release(s->memory, old, old_size * sizeof *old);
}

/* With one more reference. There must be room for a node. */
static uint32_t find_or_add(sifter *s, uint32_t variable, uint32_t low, uint32_t high) {
    sift_node *nodes = s->nodes.at;
    sift_table *t = &s->tables[variable];
    uint32_t index = low == high ? low : *bucket_of(t, low, high);
    while (low != high && index && (nodes[index].low != low || nodes[index].high != high))
        index = nodes[index].next;
    if (index || low == high) {
        nodes[index].references++;
        return index;
    }
    index = s->free_nodes ? s->free_nodes : (uint32_t)s->nodes.count++;
    if (s->free_nodes)
        s->free_nodes = nodes[index].next;
    nodes[index] = (sift_node){variable, low, high, 0, 1};
    nodes[low].references++;
    nodes[high].references++;
    link_node(s, t, index);
    s->size++;
    return index;
}

/* In a swap, the children of a node that dies have gained other parents. */
static void release(sifter *s, uint32_t index) {
    sift_node *nodes = s->nodes.at, *n = &nodes[index];
    if (--n->references || index < 2)
        return;
    sift_table *t = &s->tables[n->variable];
    uint32_t *link = bucket_of(t, n->low, n->high);
    while (*link != index)
        link = &nodes[*link].next;
    *link = n->next;
    t->count--;
    nodes[n->low].references--;
    nodes[n->high].references--;
    n->next = s->free_nodes;
    s->free_nodes = index;
    s->size--;
}

static uint64_t *interactions_of(const sifter *s, uint32_t variable) {
    return s->interactions + variable * bits_words(s->variable_count);
}

/* Takes the nodes of `upper` that have a child of `lower` out of their table. */
static void collect_movers(sifter *s, uint32_t upper, uint32_t lower) {
    sift_table *t = &s->tables[upper];
    sift_node *nodes = s->nodes.at;
    vec_reserve(s->memory, &s->moving, t->count);
    s->moving.count = 0;
    s->work += t->count;
    for (size_t i = 0; i <= t->mask; i++) {
        for (uint32_t *link = &t->buckets[i]; *link;) {
            sift_node *n = &nodes[*link];
            if (nodes[n->low].variable == lower || nodes[n->high].variable == lower) {
                s->moving.at[s->moving.count++] = *link;
                *link = n->next;
            } else {
                link = &n->next;
            }
        }
    }
    t->count -= (uint32_t)s->moving.count;
}

static void swap_levels(sifter *s, uint32_t level) {
    uint32_t upper = s->order[level], lower = s->order[level + 1];
    s->order[level] = lower;
    s->order[level + 1] = upper;
    s->work++;
    if (!bits_has(interactions_of(s, upper), lower))
        return;
    collect_movers(s, upper, lower);
    s->work += 3 * s->moving.count;
    vec_reserve(s->memory, &s->nodes, s->nodes.count + 2 * s->moving.count);
    fit_table(s, &s->tables[upper], s->tables[upper].count + 2 * s->moving.count);
    fit_table(s, &s->tables[lower], s->tables[lower].count + s->moving.count);
    for (size_t i = 0; i < s->moving.count; i++) {
        sift_node *n = &s->nodes.at[s->moving.at[i]];
        uint32_t old_low = n->low, old_high = n->high;
        sift_node low = s->nodes.at[old_low], high = s->nodes.at[old_high];
        if (low.variable != lower)
            low.low = low.high = old_low;
        if (high.variable != lower)
            high.low = high.high = old_high;
        n->variable = lower;
        n->low = find_or_add(s, upper, low.low, high.low);
        n->high = find_or_add(s, upper, low.high, high.high);
        link_node(s, &s->tables[lower], s->moving.at[i]);
        release(s, old_low);
        release(s, old_high);
    }
}

/* The levels of a block. */
typedef struct extent {
    uint32_t first, size;
} extent;

static extent block_at(const sifter *s, uint32_t level) {
    uint32_t block = s->blocks[s->order[level]], first = level, end = level + 1;
    while (first && s->blocks[s->order[first - 1]] == block)
        first--;
    while (end < s->variable_count && s->blocks[s->order[end]] == block)
        end++;
    return (extent){first, end - first};
}

/* Moves a block past its neighbour. */
static void shift(sifter *s, extent *b, bool is_down) {
    extent other = block_at(s, is_down ? b->first + b->size : b->first - 1);
    extent upper = is_down ? *b : other, lower = is_down ? other : *b;
    uint64_t work = s->work;
    for (uint32_t i = 0; i < lower.size; i++)
        for (uint32_t level = lower.first + i; level-- > upper.first + i;)
            swap_levels(s, level);
    b->first = is_down ? b->first + other.size : other.first;
    s->pause(s->argument, s->work - work);
}

typedef struct placement {
    uint32_t level;
    size_t size;
} placement;

static void explore(sifter *s, extent *b, bool is_down, placement *best) {
    size_t least = s->size;
    while (is_down ? b->first + b->size < s->variable_count : b->first > 0) {
        shift(s, b, is_down);
        if (s->size < best->size)
            *best = (placement){b->first, s->size};
        least = s->size < least ? s->size : least;
        if (100 * s->size > MAX_GROWTH_PERCENT * least)
            return;
    }
}

static void move_to(sifter *s, extent *b, uint32_t level) {
    while (b->first != level)
        shift(s, b, b->first < level);
}

static void sift_block(sifter *s, uint32_t variable) {
    uint32_t level = 0;
    while (s->order[level] != variable)
        level++;
    extent b = block_at(s, level);
    placement start = {b.first, s->size}, best = start;
    bool is_down = 2 * b.first > s->variable_count;
    explore(s, &b, is_down, &best);
    move_to(s, &b, start.level);
    explore(s, &b, !is_down, &best);
    move_to(s, &b, best.level);
}

/* Two variables interact if one function depends on both; if not, swapping them changes no node. */
static void note_interactions(sifter *s, uint32_t root, uint32_t *visitors, uint64_t *support) {
    size_t words = bits_words(s->variable_count);
    memset(support, 0, words * sizeof *support);
    s->moving.count = 0;
    vec_push(s->memory, &s->moving, root);
    for (size_t i = 0; i < s->moving.count; i++) {
        sift_node n = s->nodes.at[s->moving.at[i]];
        bits_add(support, n.variable);
        for (uint32_t side = 0, child = n.low; side < 2; side++, child = n.high) {
            if (child > 1 && visitors[child] != root) {
                visitors[child] = root;
                vec_push(s->memory, &s->moving, child);
            }
        }
    }
    FOR_EACH_BIT (variable, support, s->variable_count)
        for (size_t i = 0; i < words; i++)
            interactions_of(s, (uint32_t)variable)[i] |= support[i];
    s->pause(s->argument, s->moving.count);
}

static void build_tables(sifter *s) {
    s->tables = NEW_ARRAY(s->memory, sift_table, s->variable_count);
    s->interactions =
        NEW_ARRAY(s->memory, uint64_t, s->variable_count *bits_words(s->variable_count));
    for (uint32_t i = 0; i < s->variable_count; i++)
        fit_table(s, &s->tables[i], 0);
    uint32_t *visitors = NEW_ARRAY(s->memory, uint32_t, s->nodes.count);
    uint64_t *support = bits_new(s->memory, s->variable_count);
    for (uint32_t i = 2; i < s->nodes.count; i++) {
        sift_node n = s->nodes.at[i];
        if (!visitors[i])
            note_interactions(s, i, visitors, support);
        s->nodes.at[n.low].references++;
        s->nodes.at[n.high].references++;
        fit_table(s, &s->tables[n.variable], s->tables[n.variable].count + 1);
        link_node(s, &s->tables[n.variable], i);
    }
    s->size = s->nodes.count - 2;
}

void sift(sifter *s, uint64_t budget) {
    build_tables(s);
    VEC(uint64_t) queue = {0}; /* a block's nodes above one of its variables */
    for (uint32_t level = 0; level < s->variable_count;) {
        extent b = block_at(s, level);
        uint64_t nodes = 0;
        for (; level < b.first + b.size; level++)
            nodes += s->tables[s->order[level]].count;
        if (nodes > 2 * (uint64_t)b.size)
            vec_push(s->memory, &queue, nodes / b.size << 32 | s->order[b.first]);
    }
    if (queue.count)
        qsort(queue.at, queue.count, sizeof *queue.at, compare_keys);
    uint64_t deadline = budget;
    size_t size_to_beat = s->size - s->size / 10;
    while (queue.count && s->work < deadline) {
        sift_block(s, (uint32_t)vec_pop(&queue));
        if (s->size < size_to_beat) {
            deadline = MIN(s->work + budget, 3 * budget);
            size_to_beat = s->size - s->size / 10;
        }
    }
}
