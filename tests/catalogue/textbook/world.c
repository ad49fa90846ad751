#include "world.h"

int pick_member(uint64_t *seed, mask set) {
    for (int skipped = pick(seed, __builtin_popcountll(set)); skipped > 0; skipped--)
        set &= set - 1;
    return __builtin_ctzll(set);
}

mask pick_subset(uint64_t *seed, mask set) {
    return set & random_below(seed, 1 << MAX_STATES);
}

void world_start(world *w, uint64_t *seed, int most) {
    int count = pick(seed, 4) ? most - pick(seed, 3) : 1 + pick(seed, most);
    *w = (world){.state_count = count, .element_count = count, .domain = only(count) - 1};
    add_letter(w, "p", pick_subset(seed, w->domain));
    add_letter(w, "q", pick_subset(seed, w->domain));
}

int add_element(world *w) {
    assert_true(w->element_count < MAX_ELEMENTS);
    return w->element_count++;
}

void add_letter(world *w, const char *name, mask members) {
    w->letters[w->letter_count++] = (named_set){name, members};
}

graph *add_relation(world *w, const char *name) {
    w->relations[w->relation_count] = (named_graph){.name = name};
    return &w->relations[w->relation_count++].meant;
}

void set_pairs(world *w, graph pairs, unsigned closure) {
    named_graph *r = &w->relations[w->relation_count - 1];
    r->meant = closed(w, pairs, closure);
    r->written = pairs;
    r->closure = closure;
}

void add_random_relation(world *w, uint64_t *seed, const char *name, unsigned closure) {
    enum { EQUIVALENCE = GMC_CLOSE_REFLEXIVE | GMC_CLOSE_SYMMETRIC | GMC_CLOSE_TRANSITIVE };
    graph pairs = {{0}};
    int density = closure == EQUIVALENCE ? 1 : closure ? 2 : 3;
    for (int left = pick(seed, density * w->state_count + 1); left > 0; left--) {
        int from = pick(seed, w->state_count);
        pairs.from[from] |= only(pick(seed, w->state_count));
    }
    *add_relation(w, name) = closed(w, pairs, closure);
    int way = pick(seed, 3);
    if (way == 0 && closure == EQUIVALENCE)
        w->relations[w->relation_count - 1].is_classes = true;
    else if (way != 1)
        set_pairs(w, pairs, closure);
}

void add_modalities(world *w, uint64_t *seed, unsigned closure) {
    add_random_relation(w, seed, "r", closure);
    add_random_relation(w, seed, "s", closure);
    w->modality_count = w->relation_count;
}

mask letter(const world *w, const char *name) {
    const named_set *found = w->letters;
    while (strcmp(found->name, name) != 0)
        found++;
    return found->members;
}

const graph *relation(const world *w, const char *name) {
    const named_graph *found = w->relations;
    while (strcmp(found->name, name) != 0)
        found++;
    return &found->meant;
}

graph joined(const world *w, unsigned group) {
    graph all = {{0}};
    for (int i = 0; i < w->modality_count; i++)
        EACH (x, has(group, i) ? w->domain : 0)
            all.from[x] |= w->relations[i].meant.from[x];
    return all;
}

graph closed(const world *w, graph g, unsigned closure) {
    EACH (x, closure & GMC_CLOSE_REFLEXIVE ? w->domain : 0)
        g.from[x] |= only(x);
    EACH (x, closure & GMC_CLOSE_SYMMETRIC ? w->domain : 0)
        EACH (y, g.from[x])
            g.from[y] |= only(x);
    EACH (middle, closure & GMC_CLOSE_TRANSITIVE ? w->domain : 0)
        EACH (x, w->domain)
            g.from[x] |= has(g.from[x], middle) ? g.from[middle] : 0;
    return g;
}

mask successors(const graph *g, mask set) {
    mask image = 0;
    EACH (x, set)
        image |= g->from[x];
    return image;
}

world restricted(const world *w, mask kept) {
    world part = *w;
    part.domain &= kept;
    for (int i = 0; i < w->relation_count; i++)
        EACH (x, w->domain)
            part.relations[i].meant.from[x] &= has(kept, x) ? kept : 0;
    return part;
}

static void put(FILE *out, const char *text) {
    fputs(text, out);
}

/* Writes a comma before every item but the first. */
static void separate(FILE *out, int *items) {
    put(out, (*items)++ ? ", " : "");
}

static void put_set(FILE *out, mask set) {
    int items = 0;
    put(out, "[");
    EACH (x, set) {
        separate(out, &items);
        fprintf(out, "%d", x);
    }
    put(out, "]");
}

static void put_pairs(FILE *out, const graph *g) {
    int items = 0;
    put(out, "[");
    for (int x = 0; x < MAX_ELEMENTS; x++)
        EACH (y, g->from[x]) {
            separate(out, &items);
            fprintf(out, "[%d, %d]", x, y);
        }
    put(out, "]");
}

static void put_classes(FILE *out, const graph *g) {
    int items = 0;
    put(out, "{\"classes\": [");
    for (int x = 0; x < MAX_ELEMENTS; x++) {
        if (g->from[x] && __builtin_ctzll(g->from[x]) == x) {
            separate(out, &items);
            put_set(out, g->from[x]);
        }
    }
    put(out, "]}");
}

static void put_closure(FILE *out, const named_graph *r) {
    static const char *const WORDS[] = {"reflexive", "symmetric", "transitive"};
    int items = 0;
    put(out, "{\"pairs\": ");
    put_pairs(out, &r->written);
    put(out, ", \"close\": [");
    for (int flag = 0; flag < 3; flag++)
        if (has(r->closure, flag))
            fprintf(out, "%s\"%s\"", items++ ? ", " : "", WORDS[flag]);
    put(out, "]}");
}

static void put_triples(FILE *out, const world *w) {
    int items = 0;
    put(out, ", \"R\": [");
    EACH (x, w->domain)
        EACH (y, w->domain)
            EACH (z, w->triples[x][y]) {
                separate(out, &items);
                fprintf(out, "[%d, %d, %d]", x, y, z);
            }
    put(out, "]");
}

static void put_relations(FILE *out, const world *w) {
    for (int i = 0; i < w->relation_count; i++) {
        const named_graph *r = &w->relations[i];
        fprintf(out, "%s\"%s\": ", i ? ", " : "", r->name);
        if (r->is_classes)
            put_classes(out, &r->meant);
        else if (r->closure)
            put_closure(out, r);
        else
            put_pairs(out, &r->meant);
    }
    if (w->has_triples)
        put_triples(out, w);
}

char *world_json(const world *w) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    fprintf(out, "{\"states\": %d, \"auxiliary\": ", w->state_count);
    put_set(out, (only(w->element_count) - 1) & ~w->domain);
    put(out, ", \"letters\": {");
    for (int i = 0; i < w->letter_count; i++) {
        fprintf(out, "%s\"%s\": ", i ? ", " : "", w->letters[i].name);
        put_set(out, w->letters[i].members);
    }
    put(out, "}, \"relations\": {");
    put_relations(out, w);
    put(out, "}}");
    assert_int_equal(fclose(out), 0);
    return text;
}
