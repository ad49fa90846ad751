#include "model/symbolic/store.h"

#include "base/call.h"
#include "base/progress.h"

#include <string.h>

term_store *term_store_new(pool *p) {
    term_store *store = NEW(p, term_store);
    store->memory = store->terms.memory = store->enumerations.memory = store->symbols.memory = p;
    store->memberships.memory = store->conversions.memory = p;
    store->work = pool_child(p);
    return store;
}

term *term_intern(symbolic *s, term *head, vector bits) {
    term_store *store = s->terms;
    size_t size = sizeof *head + bits.count * sizeof(wire);
    spend(s->ctx, 4 + bits.count);
    /* Field by field into zeroed memory, because the padding is part of the key. */
    struct term *t = pool_alloc(store->memory, size, 1);
    t->type = head->type;
    t->form = head->form;
    t->is_set = head->is_set;
    t->has_integers = head->has_integers;
    t->width = head->width;
    t->count = bits.count;
    t->low = head->low;
    t->high = head->high;
    t->left = head->left;
    t->right = head->right;
    t->values = head->values;
    t->uses = t->left ? t->left->uses | t->right->uses : 0;
    for (uint32_t i = 0; i < bits.count; i++) {
        t->bits[i] = bits.at[i];
        t->uses |= gate_of(s->gates, bits.at[i]).uses;
    }
    t->origin = t->uses ? head->origin : 0;
    uint32_t index = names_add(&store->terms, (const char *)t, size);
    pool_release(store->memory, t, size);
    return (term *)(const void *)names_at(&store->terms, index);
}

term *term_of_wire(symbolic *s, wire w) {
    return term_intern(s, &(term){.type = TYPE_BOOLEAN}, (vector){&w, 1});
}

wire term_wire(symbolic *s, term *t) {
    if (t->type != TYPE_BOOLEAN || t->is_set)
        RAISE_TERM(s, GMC_ERROR_INPUT, "expected a Boolean, not %s", term_type_name(s, t));
    return t->bits[0];
}

term *term_boolean(symbolic *s, bool value) {
    return term_of_wire(s, value);
}

uint32_t integer_width(symbolic *s, wide_integer low, wide_integer high) {
    if (low < -MAX_INTEGER || high > MAX_INTEGER)
        RAISE_TERM(s, GMC_ERROR_LIMIT, "an integer may lie beyond 2^62; use words");
    uint64_t span = (uint64_t)(low < 0 ? ~low : 0) | (uint64_t)(high < 0 ? 0 : high);
    uint32_t width = 1;
    while (width < 64 && span >> (width - 1))
        width++;
    return width;
}

term *term_integer(symbolic *s, int64_t value) {
    wire bits[64];
    uint32_t width = integer_width(s, value, value);
    for (uint32_t i = 0; i < width; i++)
        bits[i] = (uint64_t)value >> i & 1;
    term head = {.type = TYPE_INTEGER, .has_integers = true, .low = value, .high = value};
    return term_intern(s, &head, (vector){bits, width});
}

static bool constant_of(vector bits, bool is_signed, int64_t *value) {
    wire sign = is_signed ? vector_sign(bits) : WIRE_FALSE;
    uint64_t pattern = sign ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < bits.count; i++) {
        if (bits.at[i] > WIRE_TRUE || (i >= 63 && bits.at[i] != sign))
            return false;
        if (bits.at[i] != sign)
            pattern ^= UINT64_C(1) << i;
    }
    *value = (int64_t)pattern;
    return true;
}

bool term_constant(term *t, int64_t *value) {
    bool is_signed = t->type == TYPE_INTEGER || t->type == TYPE_SIGNED;
    return t->form == FORM_BITS && constant_of(bits_of(t), is_signed, value);
}

term *integer_of_bits(symbolic *s, int64_t low, int64_t high, vector bits, uint32_t origin) {
    wire fitted[64] = {0};
    uint32_t width = integer_width(s, low, high);
    for (uint32_t i = 0; i < width; i++)
        fitted[i] = i < bits.count ? bits.at[i] : vector_sign(bits);
    if (low >= 0 || high < 0)
        fitted[width - 1] = high < 0;
    int64_t value = low;
    if (low == high || constant_of((vector){fitted, width}, true, &value))
        return term_integer(s, value);
    term head = {
        .type = TYPE_INTEGER, .has_integers = true, .origin = origin, .low = low, .high = high};
    return term_intern(s, &head, (vector){fitted, width});
}

term *term_symbol(symbolic *s, const char *name) {
    uint32_t number = names_add(&s->terms->symbols, name, strlen(name));
    return term_intern(s, &(term){.type = TYPE_SYMBOLIC, .form = FORM_SYMBOL, .low = number},
                       (vector){0});
}

void require_width(symbolic *s, int64_t width) {
    if (width < 1 || width > MAX_WORD_WIDTH)
        RAISE_TERM(s, width < 1 ? GMC_ERROR_INPUT : GMC_ERROR_LIMIT,
                   "a word has 1 to %d bits, not %lld", MAX_WORD_WIDTH, (long long)width);
}

term *word_of_bits(symbolic *s, bool is_signed, vector bits, uint32_t origin) {
    require_width(s, bits.count);
    term head = {
        .type = is_signed ? TYPE_SIGNED : TYPE_UNSIGNED, .width = bits.count, .origin = origin};
    return term_intern(s, &head, bits);
}

term *term_word(symbolic *s, uint32_t width, bool is_signed, const uint64_t *limbs) {
    require_width(s, width);
    wire *bits = NEW_ARRAY(s->terms->work, wire, width);
    for (uint32_t i = 0; i < width; i++)
        bits[i] = limbs[i / 64] >> i % 64 & 1;
    return word_of_bits(s, is_signed, (vector){bits, width}, 0);
}

uint32_t symbolic_kin(symbolic *s, uint32_t index) {
    uint32_t *parents = s->kin.at;
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

uint32_t join_origins(symbolic *s, term *a, term *b) {
    if (!a->origin || !b->origin)
        return a->origin | b->origin;
    const variable *first = &s->variables.at[a->origin - 1];
    const variable *second = &s->variables.at[b->origin - 1];
    /* A narrow variable that meets a wide one is control, and must not tie the wide ones. */
    if (first->bit_count > 2 * second->bit_count)
        return a->origin;
    if (second->bit_count > 2 * first->bit_count)
        return b->origin;
    uint32_t root = symbolic_kin(s, a->origin - 1);
    s->kin.at[symbolic_kin(s, b->origin - 1)] = root;
    return a->origin;
}

const char *term_type_name(symbolic *s, term *t) {
    static const char *const ONE[] = {"a Boolean", "an integer", "a symbol", "an unsigned word",
                                      "a signed word"};
    static const char *const MANY[] = {"Booleans", "integers", "symbols", "unsigned words",
                                       "signed words"};
    buffer name = {.memory = scratch(s->ctx)};
    buffer_format(&name, t->is_set ? "a set of %s" : "%s", (t->is_set ? MANY : ONE)[t->type]);
    if (term_is_word(t))
        buffer_format(&name, " of %u bit%s", t->width, t->width == 1 ? "" : "s");
    return buffer_string(&name);
}
