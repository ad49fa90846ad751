#include "model/symbolic/assignment.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/symbolic/store.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static uint64_t code_mask(const variable *v) {
    return v->bit_count < 64 ? (UINT64_C(1) << v->bit_count) - 1 : UINT64_MAX;
}

static uint64_t code_of(const variable *v, const uint64_t *bits) {
    uint64_t code = 0;
    for (uint32_t i = 0; i < v->bit_count && i < 64; i++)
        code |= (uint64_t)bits_has(bits, v->first_bit + i) << i;
    return code;
}

static void print_word(const variable *v, const uint64_t *bits, buffer *out) {
    bool is_signed = v->value->type == TYPE_SIGNED;
    if (v->bit_count > 64) {
        buffer_format(out, "0%cb%u_", is_signed ? 's' : 'u', v->bit_count);
        for (uint32_t i = v->bit_count; i-- > 0;)
            buffer_put_char(out, bits_has(bits, v->first_bit + i) ? '1' : '0');
        return;
    }
    uint64_t code = code_of(v, bits);
    bool is_negative = is_signed && bits_has(bits, v->first_bit + v->bit_count - 1);
    buffer_format(out, "%s0%cd%u_", is_negative ? "-" : "", is_signed ? 's' : 'u', v->bit_count);
    buffer_put_number(out, is_negative ? -code & code_mask(v) : code);
}

static void print_integer(int64_t value, buffer *out) {
    if (value < 0)
        buffer_put_char(out, '-');
    buffer_put_number(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void variable_print(const symbolic *s, const variable *v, const uint64_t *bits, buffer *out) {
    uint64_t code = code_of(v, bits);
    if (v->value->type == TYPE_BOOLEAN) {
        buffer_put(out, code ? "TRUE" : "FALSE");
    } else if (term_is_word(v->value)) {
        print_word(v, bits, out);
    } else if (v->type->form == FORM_RANGE) {
        uint64_t low = (uint64_t)v->type->low;
        print_integer((int64_t)(low + ((code - low) & code_mask(v))), out);
    } else {
        term *value = v->type->values->values[code];
        if (value->form == FORM_SYMBOL)
            buffer_put(out, names_at(&s->terms->symbols, (uint32_t)value->low));
        else
            print_integer(value->low, out);
    }
}

void assignment_print(const symbolic *s, const uint64_t *bits, buffer *out) {
    const char *separator = "";
    spend(s->ctx, s->variables.count + s->owners.count);
    for (size_t i = 0; i < s->variables.count; i++) {
        const variable *v = &s->variables.at[i];
        if (v->role == GMC_VARIABLE_INPUT)
            continue;
        buffer_put(out, separator);
        buffer_put(out, v->name);
        buffer_put(out, " = ");
        variable_print(s, v, bits, out);
        separator = ", ";
    }
}

static bool parse_integer(const char *text, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

static bool parse_scalar(symbolic *s, const variable *v, const char *text, uint64_t *code) {
    int64_t number;
    bool is_number = parse_integer(text, &number) && v->type->has_integers &&
                     v->type->low <= number && number <= v->type->high;
    if (v->type->form == FORM_RANGE) {
        *code = (uint64_t)number;
        return is_number;
    }
    uint32_t symbol = names_find(&s->terms->symbols, text, strlen(text));
    *code = NO_INDEX;
    if (symbol != NO_INDEX)
        *code = enumeration_find(v->type->values, &(term){.form = FORM_SYMBOL, .low = symbol});
    if (*code == NO_INDEX && is_number)
        *code = enumeration_find(v->type->values, &(term){.form = FORM_BITS, .low = number});
    return *code != NO_INDEX;
}

/* Skips a prefix such as `0ud8_`, and gives the base of the digits, or 0 if the prefix is wrong. */
static unsigned parse_word_prefix(const variable *v, const char **text) {
    static const char LETTERS[] = "bodh";
    static const unsigned BASES[] = {2, 8, 10, 16};
    const char *at = *text;
    if (at[0] != '0' || !isalpha((unsigned char)at[1]))
        return 10;
    at += 1 + (at[1] == (v->value->type == TYPE_SIGNED ? 's' : 'u'));
    const char *letter = *at ? strchr(LETTERS, tolower((unsigned char)*at)) : NULL;
    if (!letter)
        return 0;
    char *end;
    unsigned long width = strtoul(at + 1, &end, 10);
    *text = end + 1;
    return *end == '_' && (end == at + 1 || width == v->bit_count) ? BASES[letter - LETTERS] : 0;
}

/* `digits` gets one binary digit each, least significant first. */
static bool parse_word(const variable *v, const char *text, uint8_t *digits) {
    static const char DIGITS[] = "0123456789abcdef";
    bool is_signed = v->value->type == TYPE_SIGNED, is_negative = is_signed && *text == '-';
    text += is_negative;
    unsigned base = parse_word_prefix(v, &text);
    if (!base || !*text)
        return false;
    for (; *text; text++) {
        const char *digit = memchr(DIGITS, tolower((unsigned char)*text), base);
        unsigned carry = digit ? (unsigned)(digit - DIGITS) : 0;
        for (uint32_t i = 0; i < v->bit_count; i++, carry /= 2)
            digits[i] = (carry += digits[i] * base) % 2;
        if (!digit || carry)
            return false;
    }
    bool is_nonzero = false;
    for (uint32_t i = 0; is_negative && i < v->bit_count; i++) {
        bool flips = is_nonzero;
        is_nonzero |= digits[i];
        digits[i] ^= flips;
    }
    return !is_signed || base != 10 || digits[v->bit_count - 1] == is_nonzero;
}

static bool parse_value(symbolic *s, const variable *v, const char *text, uint8_t *digits) {
    if (term_is_word(v->value))
        return parse_word(v, text, digits);
    if (v->value->type == TYPE_BOOLEAN) {
        digits[0] = !strcasecmp(text, "true") || !strcmp(text, "1");
        return digits[0] || !strcasecmp(text, "false") || !strcmp(text, "0");
    }
    uint64_t code;
    bool is_value = parse_scalar(s, v, text, &code);
    for (uint32_t i = 0; i < v->bit_count; i++)
        digits[i] = code >> i & 1;
    return is_value;
}

static char *trimmed(pool *p, const char *text, size_t size) {
    for (; size && isspace((unsigned char)*text); size--)
        text++;
    while (size && isspace((unsigned char)text[size - 1]))
        size--;
    return pool_copy(p, text, size);
}

static const variable *find_variable(symbolic *s, const char *name) {
    uint32_t index = names_find(&s->variable_names, name, strlen(name));
    if (index == NO_INDEX)
        raise_error(s->ctx, GMC_ERROR_NAME, "the model has no variable '%s'%s", name,
                    names_suggest(&s->variable_names, name));
    if (s->variables.at[index].role == GMC_VARIABLE_INPUT)
        raise_error(s->ctx, GMC_ERROR_NAME, "'%s' is an input, and no part of a state", name);
    return &s->variables.at[index];
}

void assignment_parse(symbolic *s, const char *name, uint64_t *given, uint64_t *bits) {
    pool *p = scratch(s->ctx);
    for (const char *at = name; at[strspn(at, " \t\r\n")];) {
        size_t left = strcspn(at, "=");
        if (!at[left])
            raise_error(s->ctx, GMC_ERROR_NAME,
                        "a state of this model is named as in 'x = 1, up = TRUE', not '%s'", name);
        const variable *v = find_variable(s, trimmed(p, at, left));
        at += left + 1;
        size_t right = strcspn(at, ",");
        const char *value = trimmed(p, at, right);
        at += right + (at[right] == ',');
        uint8_t *digits = NEW_ARRAY(p, uint8_t, v->bit_count);
        spend(s->ctx, v->bit_count * right + 1);
        if (!parse_value(s, v, value, digits))
            raise_error(s->ctx, GMC_ERROR_NAME, "'%s' is not a value of '%s'", value, v->name);
        if (v->bit_count && bits_has(given, v->first_bit))
            raise_error(s->ctx, GMC_ERROR_NAME, "'%s' is given a value twice", v->name);
        for (uint32_t i = 0; i < v->bit_count; i++) {
            bits_add(given, v->first_bit + i);
            if (digits[i])
                bits_add(bits, v->first_bit + i);
        }
    }
}

/* The variables under `root`, ascending: twice the index, plus one for a next value. */
static index_vec mentioned(symbolic *s, wire root, pool *p) {
    wire_vec cone = {0};
    index_vec found = {0};
    circuit_begin_pass(s->gates);
    circuit_cone(s->gates, root, p, &cone);
    for (size_t i = 0; i < cone.count; i++) {
        gate g = gate_of(s->gates, cone.at[i]);
        if (g.kind == GATE_LEAF)
            vec_push(p, &found, 2 * s->owners.at[g.in[0]] + (g.uses == USES_NEXT));
    }
    found.count = indices_sort_unique(found.at, found.count);
    return found;
}

static void print_witness(symbolic *s, index_vec variables, wire_vec leaves, pool *p, buffer *out) {
    uint64_t *bits[] = {bits_new(p, s->owners.count), bits_new(p, s->owners.count)};
    for (size_t i = 0; i < leaves.count; i++) {
        gate g = gate_of(s->gates, leaves.at[i]);
        bits_add(bits[g.uses == USES_NEXT], g.in[0]);
    }
    for (size_t i = 0; i < variables.count; i++) {
        const variable *v = &s->variables.at[variables.at[i] / 2];
        bool is_next = variables.at[i] % 2;
        buffer_format(out, is_next ? "%snext(%s) = " : "%s%s = ", i ? ", " : "", v->name);
        variable_print(s, v, bits[is_next], out);
    }
}

bool symbolic_is_satisfiable(symbolic *s, term *condition, buffer *witness) {
    wire root = term_wire(s, condition);
    if (root <= WIRE_TRUE)
        return root;
    pool *p = pool_child(scratch(s->ctx));
    index_vec variables = mentioned(s, root, p);
    for (size_t i = 0; i < variables.count; i++) {
        wire is_valid = s->variables.at[variables.at[i] / 2].is_valid;
        root = wire_and(s->gates, root,
                        variables.at[i] % 2 ? wire_next(s->gates, is_valid) : is_valid);
    }
    wire_vec leaves = {0};
    bool is_satisfiable = circuit_satisfiable(s->gates, root, p, &leaves);
    if (is_satisfiable && witness)
        print_witness(s, variables, leaves, p, witness);
    pool_destroy(p);
    return is_satisfiable;
}
