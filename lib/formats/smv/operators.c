/* SMV's operators and built-in functions, as the builder's operations. */
#include "base/progress.h"
#include "formats/smv/program.h"

#include <ctype.h>
#include <stdlib.h>

static const gmc_term_op OPERATIONS[] = {
    [SYN_RANGE] = GMC_TERM_RANGE,
    [SYN_SET] = GMC_TERM_UNION,
    [SYN_BITS] = GMC_TERM_SELECT,
    [SYN_NOT] = GMC_TERM_NOT,
    [SYN_AND] = GMC_TERM_AND,
    [SYN_OR] = GMC_TERM_OR,
    [SYN_XOR] = GMC_TERM_XOR,
    [SYN_IFF] = GMC_TERM_IFF,
    [SYN_IMPLIES] = GMC_TERM_IMPLIES,
    [SYN_EQUAL] = GMC_TERM_EQUAL,
    [SYN_UNEQUAL] = GMC_TERM_NOT_EQUAL,
    [SYN_LESS] = GMC_TERM_LESS,
    [SYN_AT_MOST] = GMC_TERM_LESS_EQUAL,
    [SYN_GREATER] = GMC_TERM_GREATER,
    [SYN_AT_LEAST] = GMC_TERM_GREATER_EQUAL,
    [SYN_IN] = GMC_TERM_IN,
    [SYN_NEGATE] = GMC_TERM_NEGATE,
    [SYN_ADD] = GMC_TERM_ADD,
    [SYN_SUBTRACT] = GMC_TERM_SUBTRACT,
    [SYN_MULTIPLY] = GMC_TERM_MULTIPLY,
    [SYN_DIVIDE] = GMC_TERM_DIVIDE,
    [SYN_MODULO] = GMC_TERM_MODULO,
    [SYN_SHIFT_LEFT] = GMC_TERM_SHIFT_LEFT,
    [SYN_SHIFT_RIGHT] = GMC_TERM_SHIFT_RIGHT,
    [SYN_CONCATENATE] = GMC_TERM_CONCATENATE,
    [SYN_ABS] = GMC_TERM_ABS,
    [SYN_MIN] = GMC_TERM_MIN,
    [SYN_MAX] = GMC_TERM_MAX,
    [SYN_COUNT] = GMC_TERM_ADD,
    [SYN_BOOL] = GMC_TERM_TO_BOOLEAN,
    [SYN_TOINT] = GMC_TERM_TO_INTEGER,
    [SYN_WORD1] = GMC_TERM_TO_UNSIGNED,
    [SYN_SIGNED] = GMC_TERM_TO_SIGNED,
    [SYN_UNSIGNED] = GMC_TERM_TO_UNSIGNED,
    [SYN_EXTEND] = GMC_TERM_RESIZE,
    [SYN_RESIZE] = GMC_TERM_RESIZE,
    [SYN_UWCONST] = GMC_TERM_TO_UNSIGNED,
    [SYN_SWCONST] = GMC_TERM_TO_SIGNED,
};

uint32_t word_width(const reading *r, const syntax *node, int64_t width) {
    if (width < 1 || width > MAX_WORD_WIDTH)
        REJECT_AS(width < 1 ? GMC_ERROR_INPUT : GMC_ERROR_LIMIT, r, node,
                  "a word has from 1 to %d bits", MAX_WORD_WIDTH);
    return (uint32_t)width;
}

enum { MAX_HALVES = MAX_WORD_WIDTH / 32 + 2 };

/* The number of bits of the digits' value, or more than MAX_WORD_WIDTH. */
static size_t read_digits(const reading *r, const syntax *node, const char *digits, unsigned base,
                          uint32_t *halves, size_t *digit_count) {
    size_t used = 0;
    for (; digits < r->text->text + node->where.end && used < MAX_HALVES - 1; digits++) {
        if (*digits == '_')
            continue;
        int digit = tolower((unsigned char)*digits);
        uint64_t carry = (uint64_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
        if (carry >= base)
            REJECT(r, node, "'%c' is not a digit in base %u", *digits, base);
        ++*digit_count;
        spend(r->program->ctx, used + 1);
        for (size_t i = 0; i < used; i++, carry >>= 32) {
            carry += (uint64_t)halves[i] * base;
            halves[i] = (uint32_t)carry;
        }
        if (carry)
            halves[used++] = (uint32_t)carry;
    }
    return used ? used * 32 - (size_t)__builtin_clz(halves[used - 1]) : 0;
}

term *word_constant(const reading *r, const syntax *node) {
    const char *text = r->text->text + node->number + 1;
    bool is_signed = *text == 's';
    text += *text == 's' || *text == 'u';
    int letter = tolower((unsigned char)*text++);
    unsigned digit_bits = letter == 'b' ? 1 : letter == 'o' ? 3 : letter == 'h' ? 4 : 0;
    if (*text == '_' && !digit_bits)
        REJECT(r, node, "a decimal word constant needs a width, as in 0ud8_100");
    char *digits;
    int64_t stated = strtoll(text, &digits, 10);
    uint32_t halves[MAX_HALVES] = {0};
    size_t digit_count = 0, ones = 0;
    size_t size =
        read_digits(r, node, digits, digit_bits ? 1U << digit_bits : 10, halves, &digit_count);
    uint32_t width =
        word_width(r, node, *text == '_' ? (int64_t)(digit_count * digit_bits) : stated);
    uint64_t limbs[MAX_HALVES / 2];
    for (size_t i = 0; i < COUNT_OF(limbs); i++) {
        limbs[i] = (uint64_t)halves[2 * i + 1] << 32 | halves[2 * i];
        ones += (size_t)__builtin_popcountll(limbs[i]);
    }
    /* A signed decimal may be the least value without its minus sign, as in -0sd8_128. */
    if (size > width || (is_signed && !digit_bits && size == width && ones > 1))
        REJECT(r, node, "this constant does not fit in %u bits", width);
    return term_word(builder_at(r, node), width, is_signed, limbs);
}

static bool is_word(term *t) {
    return t->type == TYPE_UNSIGNED || t->type == TYPE_SIGNED;
}

static void expect(const reading *r, const syntax *node, term *t, bool suits, const char *what) {
    if (!suits || t->is_set)
        REJECT(r, node, "expected %s, but this is %s", what,
               term_type_name(r->program->builder, t));
}

/* Checks what SMV asks of the operands beyond what the builder does, and adapts them to it. */
static void prepare(const reading *r, const syntax *node, const value *operands, term **terms) {
    symbolic *s = builder_at(r, node);
    const syntax *child = node->first;
    switch (node->kind) {
    case SYN_COUNT:
        for (; child; child = child->next, terms++) {
            expect(r, child, *terms, (*terms)->type == TYPE_BOOLEAN, "a Boolean");
            *terms = term_unary(s, GMC_TERM_TO_INTEGER, *terms);
        }
        break;
    case SYN_WORD1: expect(r, child, *terms, (*terms)->type == TYPE_BOOLEAN, "a Boolean"); break;
    case SYN_SIGNED:
    case SYN_UNSIGNED:
    case SYN_SIZEOF: expect(r, child, *terms, is_word(*terms), "a word"); break;
    case SYN_EXTEND: {
        expect(r, child, *terms, is_word(*terms), "a word");
        int64_t added = constant_of(r, child->next, operands[1]);
        if (added < 0)
            REJECT(r, child->next, "a word cannot be extended by a negative number of bits");
        terms[1] = term_integer(s, word_width(r, node, terms[0]->width + added));
        break;
    }
    case SYN_UWCONST: {
        int64_t number = constant_of(r, child, operands[0]);
        uint32_t width = word_width(r, child->next, constant_of(r, child->next, operands[1]));
        if (number < 0 || (width < 63 && number >> width))
            REJECT(r, child, "this constant does not fit in %u bits", width);
        break;
    }
    case SYN_SWCONST: constant_of(r, child, operands[0]); break;
    default: break;
    }
}

static hazard *own_hazard(const reading *r, const syntax *node, term *const *terms) {
    symbolic *s = builder_at(r, node);
    if (node->kind == SYN_DIVIDE || node->kind == SYN_MODULO) {
        term *is_zero = term_unary(s, GMC_TERM_NOT, term_unary(s, GMC_TERM_TO_BOOLEAN, terms[1]));
        return hazard_new(r, second_of(node), is_zero, "this divisor is zero");
    }
    if ((node->kind == SYN_SHIFT_LEFT || node->kind == SYN_SHIFT_RIGHT) &&
        terms[1]->type != TYPE_UNSIGNED) {
        term *zero = term_binary(s, GMC_TERM_SUBTRACT, terms[1], terms[1]);
        return hazard_new(r, second_of(node), term_binary(s, GMC_TERM_LESS, terms[1], zero),
                          "this shift is negative");
    }
    return NULL;
}

value translate_operation(const reading *r, const syntax *node, const value *operands,
                          size_t count) {
    pool *memory = scratch(r->program->ctx);
    term **terms = pool_alloc_raw(memory, count, sizeof(term *));
    for (size_t i = 0; i < count; i++)
        terms[i] = operands[i].term;
    prepare(r, node, operands, terms);
    symbolic *s = builder_at(r, node);
    value result = {.term = node->kind == SYN_SIZEOF
                                ? term_integer(s, terms[0]->width)
                                : term_apply(s, OPERATIONS[node->kind], terms, count)};
    result.hazard = own_hazard(r, node, terms);
    pool_release(memory, terms, count * sizeof(term *));
    return result;
}
