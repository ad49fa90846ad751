#include "core/oracle.h"

const char *const LETTER_NAMES[LETTER_COUNT] = {"p", "q", "u"};
const char *const RELATION_NAMES[RELATION_COUNT] = {"r", "s", "c", "ka", "kb", "n"};

typedef struct maker {
    gmc_context *ctx;
    uint64_t *seed;
    gmc_model_builder *builder;
    world *w;
} maker;

static void add_pairs(maker *m, int relation, bool is_deep) {
    uint32_t size = m->w->size;
    assert_ok(m->ctx, gmc_model_builder_add_pairs(m->builder, RELATION_NAMES[relation], NULL, 0));
    for (uint32_t left = random_below(m->seed, 2 * size + 1); left > 0; left--) {
        uint32_t pair[] = {random_below(m->seed, size), random_below(m->seed, size)};
        if (is_deep)
            pair[1] = (pair[0] + size + random_below(m->seed, 4) - 1) % size;
        m->w->relations[relation].rows[pair[0]] |= (bitmask)1 << pair[1];
        assert_ok(m->ctx,
                  gmc_model_builder_add_pairs(m->builder, RELATION_NAMES[relation], pair, 1));
    }
}

static void add_closure(maker *m) {
    uint32_t closure = 1 + random_below(m->seed, 7);
    assert_ok(m->ctx, gmc_model_builder_close(m->builder, RELATION_NAMES[CLOSED], closure));
    bitmask *rows = m->w->relations[CLOSED].rows;
    for (uint32_t x = 0; x < m->w->size; x++) {
        if (closure & GMC_CLOSE_REFLEXIVE)
            rows[x] |= (bitmask)1 << x;
        for (uint32_t y = 0; (closure & GMC_CLOSE_SYMMETRIC) && y < m->w->size; y++)
            rows[y] |= (rows[x] >> y & 1) << x;
    }
    for (uint32_t via = 0; (closure & GMC_CLOSE_TRANSITIVE) && via < m->w->size; via++)
        for (uint32_t x = 0; x < m->w->size; x++)
            rows[x] |= rows[x] >> via & 1 ? rows[via] : 0;
}

static void add_classes(maker *m, int relation) {
    uint32_t class_of[MAX_SIZE];
    uint32_t size = m->w->size;
    uint32_t class_count = 1 + random_below(m->seed, size);
    for (uint32_t x = 0; x < size; x++)
        class_of[x] = random_below(m->seed, class_count);
    for (uint32_t c = 0; c < class_count; c++) {
        uint32_t members[MAX_SIZE];
        uint32_t count = 0;
        bitmask mask = 0;
        for (uint32_t x = 0; x < size; x++) {
            if (class_of[x] != c)
                continue;
            members[count++] = x;
            mask |= (bitmask)1 << x;
        }
        for (uint32_t i = 0; i < count; i++)
            m->w->relations[relation].rows[members[i]] = mask;
        assert_ok(m->ctx, gmc_model_builder_add_classes(m->builder, RELATION_NAMES[relation],
                                                        members, &count, count > 0));
    }
}

static void add_letter(maker *m, int letter) {
    uint32_t members[MAX_SIZE];
    uint32_t count = 0;
    uint32_t eighths = 1 + random_below(m->seed, 7);
    for (uint32_t x = 0; x < m->w->size; x++) {
        if (random_below(m->seed, 8) >= eighths)
            continue;
        members[count++] = x;
        m->w->letters[letter] |= (bitmask)1 << x;
    }
    assert_ok(m->ctx,
              gmc_model_builder_add_letter(m->builder, LETTER_NAMES[letter], members, count));
}

gmc_model *random_model(gmc_context *ctx, uint64_t *seed, uint32_t max_size, bool is_deep,
                        world *w) {
    *w = (world){.size = 1 + random_below(seed, max_size)};
    uint32_t state_count = random_below(seed, 4) ? w->size : 1 + random_below(seed, w->size);
    w->domain = ~(bitmask)0 >> (MAX_SIZE - w->size);
    w->states = ~(bitmask)0 >> (MAX_SIZE - state_count);
    maker m = {ctx, seed, NULL, w};
    assert_ok(ctx, gmc_model_builder_new(ctx, &m.builder));
    assert_ok(ctx, gmc_model_builder_add_states(m.builder, NULL, state_count));
    assert_ok(ctx, gmc_model_builder_add_auxiliary(m.builder, NULL, w->size - state_count));
    for (int letter = 0; letter < LETTER_COUNT; letter++)
        add_letter(&m, letter);
    for (int relation = PLAIN_R; relation <= CLOSED; relation++)
        add_pairs(&m, relation, is_deep);
    add_closure(&m);
    add_classes(&m, CLASSES_A);
    add_classes(&m, CLASSES_B);
    w->triple_count = random_below(seed, MAX_TRIPLES + 1);
    for (uint32_t i = 0; i < w->triple_count; i++)
        for (int k = 0; k < 3; k++)
            w->triples[i][k] = random_below(seed, w->size);
    assert_ok(ctx, gmc_model_builder_add_tuples(m.builder, "T", 3, w->triples[0], w->triple_count));
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_finish(m.builder, &model));
    gmc_model_builder_unref(m.builder);
    return model;
}
