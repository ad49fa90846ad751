/* A relation as an automaton, whose moves are its parts that are no union, composition or star. */
#include "explicit/automaton.h"

/* Each state costs memory for every element, so what lies deeper stays one move. */
enum { MOST_PARTS_OPENED = 16 };

typedef struct builder {
    explicit_engine *x;
    pool *memory;
    automaton *made;
    uint32_t parts_opened;
} builder;

static uint32_t add_state(builder *b) {
    vec_push(b->memory, &b->made->unknowns, (equation){.needed = 1});
    return (uint32_t)b->made->unknowns.count - 1;
}

static void add_move(builder *b, uint32_t from, term *relation, uint32_t to) {
    vec_push(b->memory, &b->made->moves, (move){.from = from, .to = to, .relation = relation});
}

static void add_paths(builder *b, uint32_t from, term *r, uint32_t to) {
    bool is_regular =
        r->kind == GMC_EXPR_UNION || r->kind == GMC_EXPR_COMPOSE || r->kind == GMC_EXPR_STAR;
    if (!is_regular || relation_data_of(b->x, r)->fan == FAN_LISTED ||
        ++b->parts_opened > MOST_PARTS_OPENED) {
        add_move(b, from, r, to);
    } else if (r->kind == GMC_EXPR_UNION) {
        for (uint32_t i = 0; i < r->count; i++)
            add_paths(b, from, r->operands[i], to);
    } else if (r->kind == GMC_EXPR_COMPOSE) {
        uint32_t middle = add_state(b);
        add_paths(b, from, r->operands[0], middle);
        add_paths(b, middle, r->operands[1], to);
    } else if (from == to) {
        add_paths(b, from, r->operands[0], to);
    } else {
        uint32_t loop = add_state(b);
        add_move(b, from, NULL, loop);
        add_paths(b, loop, r->operands[0], loop);
        add_move(b, loop, NULL, to);
    }
}

uint32_t automaton_build(automaton *a, explicit_engine *x, pool *memory, term *relation,
                         bool may_end_at_start) {
    *a = (automaton){.is_least = true};
    builder b = {x, memory, a, 0};
    uint32_t start = add_state(&b);
    uint32_t end = may_end_at_start && relation->kind == GMC_EXPR_STAR ? start : add_state(&b);
    add_paths(&b, start, relation, end);
    return end;
}
