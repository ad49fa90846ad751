#include "logic/grammar.h"

#include "base/call.h"
#include "base/progress.h"
#include "expr/quote.h"
#include "expr/spelling.h"
#include "logic/table.h"

enum { MAX_PATTERN_ITEMS = 256, OF_BINDERS = 0, OF_INFIXES = 50, OF_PREFIXES = 90 };

#define refuse(g, n, ...)                                                                          \
    raise_at((g)->memory->ctx, GMC_ERROR_INPUT, (n)->source, (n)->offset, __VA_ARGS__)

size_t word_size(const char *text) {
    size_t size = digits_size(text);
    return size ? size : identifier_size(text);
}

static bool ends_in_word(const symbol *s) {
    const char *last = s->text + s->size - 1;
    while (continues_character(*last))
        last--;
    return word_size(last);
}

static symbol *intern(grammar *g, const char *text, size_t size) {
    uint32_t index = names_add(&g->spellings, text, size);
    if (index < g->symbols.count)
        return g->symbols.at[index];
    symbol *s = NEW(g->memory, symbol);
    *s = (symbol){.text = names_at(&g->spellings, index), .size = (uint32_t)size};
    s->is_word = word_size(s->text) == size;
    s->ends_in_word = ends_in_word(s);
    vec_push(g->memory, &g->symbols, s);
    if (!s->is_word) {
        symbol **link = &g->by_first_byte[(unsigned char)*text];
        for (; *link && (*link)->size > size; link = &(*link)->shorter)
            spend(g->memory->ctx, 1);
        s->shorter = *link;
        *link = s;
    }
    return s;
}

void grammar_init(grammar *g, pool *memory) {
    g->memory = g->spellings.memory = g->shapes.memory = memory;
    g->open = intern(g, "(", 1);
    g->close = intern(g, ")", 1);
    g->comma = intern(g, ",", 1);
    g->open_brace = intern(g, "{", 1);
    g->close_brace = intern(g, "}", 1);
    for (int kind = GMC_EXPR_NULL; kind <= GMC_EXPR_OTHERS; kind++)
        intern(g, expr_keyword(kind), strlen(expr_keyword(kind)))->constant = kind;
}

static const char *spelling_of(const grammar *g, const notation *n) {
    return n->pattern ? n->pattern : signature_text(scratch(g->memory->ctx), n->rule->is);
}

/* The next token of a pattern, and its size; 0 at the end. */
static size_t next_token(const char **text) {
    *text += strspn(*text, " \t");
    return strcspn(*text, " \t");
}

static void read_items(grammar *g, notation *n) {
    const definition *d = n->rule->is;
    uint32_t holes = 0;
    const char *text = n->pattern;
    for (size_t size; (size = next_token(&text)); text += size) {
        n->count++;
        holes += size == 1 && *text == '_';
    }
    if (n->count > MAX_PATTERN_ITEMS)
        refuse(g, n, "a pattern has at most %d tokens", MAX_PATTERN_ITEMS);
    if (holes != d->parameter_count)
        refuse(g, n, "the pattern \"%s\" has %u '_' set apart by spaces, but %s needs %u",
               n->pattern, holes, signature_text(scratch(g->memory->ctx), d), d->parameter_count);
    if (holes == n->count)
        refuse(g, n, "the pattern \"%s\" needs a symbol or a word", n->pattern);
    pattern_item *item = n->items = NEW_ARRAY(g->memory, pattern_item, n->count);
    const parameter *next = d->parameters;
    text = n->pattern;
    for (size_t size; (size = next_token(&text)); text += size, item++) {
        if (size == 1 && *text == '_')
            item->kind = next++->kind;
        else
            item->symbol = intern(g, text, size);
        g->has_numbers |= item->kind == GMC_PARAMETER_NUMBER;
    }
}

static void check_items(const grammar *g, const notation *n) {
    for (uint32_t i = 0; i + 1 < n->count; i++) {
        const pattern_item *item = &n->items[i];
        if (!item->symbol && !item[1].symbol &&
            (item->kind == GMC_PARAMETER_FORMULA || item->kind == GMC_PARAMETER_GROUP ||
             (i == 0 && n->is_open_left)))
            refuse(g, n,
                   "in \"%s\", two '_' are neighbours, but the first is not a number or a name",
                   n->pattern);
    }
    if (n->count == 3 && n->items[0].symbol == g->open && is_term_hole(&n->items[1]) &&
        n->items[2].symbol == g->close)
        refuse(g, n, "the pattern \"%s\" cannot be told apart from parentheses", n->pattern);
}

static void set_defaults(notation *n) {
    if (n->precedence != DEFAULT_PRECEDENCE)
        return;
    bool is_infix = is_term_hole(&n->items[0]) && is_term_hole(&n->items[n->count - 1]);
    n->precedence = is_infix ? OF_INFIXES : n->rule->is->binds ? OF_BINDERS : OF_PREFIXES;
}

/* A name fits every hole but that of a number, so only that one can tell two patterns apart. */
static uint32_t shape_of(grammar *g, const notation *n) {
    uintptr_t *shape = NEW_ARRAY(scratch(g->memory->ctx), uintptr_t, n->count + 1);
    for (uint32_t i = 0; i < n->count; i++)
        shape[i] = n->items[i].symbol ? (uintptr_t)n->items[i].symbol
                                      : n->items[i].kind == GMC_PARAMETER_NUMBER;
    shape[n->count] = n->rule->is->sort;
    size_t bytes = (n->count + 1) * sizeof *shape;
    uint32_t index = names_add(&g->shapes, (const char *)shape, bytes);
    pool_release(scratch(g->memory->ctx), shape, bytes);
    return index;
}

static notation **rivals_of(grammar *g, const notation *n) {
    gmc_sort sort = n->rule->is->sort;
    const symbol *first = n->items[n->is_open_left].symbol;
    if (!first)
        return &g->unannounced[sort];
    symbol *s = intern(g, first->text, first->size);
    return n->is_open_left ? &s->continues[sort] : &s->starts[sort];
}

static void mark_operand_takers(grammar *g, const notation *n) {
    for (uint32_t i = 0; i + 1 < n->count; i++) {
        const symbol *s = n->items[i].symbol;
        if (s && s->is_word && !n->items[i + 1].symbol && (i == 0 || n->items[i - 1].symbol))
            intern(g, s->text, s->size)->takes_operand = true;
    }
}

static void link_by_rank(grammar *g, notation *n) {
    for (uint32_t i = 0; i < n->count; i++)
        n->rank += n->items[i].symbol ? 2 : n->items[i].kind == GMC_PARAMETER_NUMBER;
    notation **link = rivals_of(g, n);
    for (; *link && (*link)->rank > n->rank; link = &(*link)->next)
        spend(g->memory->ctx, 1);
    n->next = *link;
    *link = n;
}

static void enter(grammar *g, rule *r, notation *n) {
    spend(g->memory->ctx, n->count);
    uint32_t shape = shape_of(g, n);
    if (shape == g->by_shape.count) {
        vec_push(g->memory, &g->by_shape, n);
        vec_push(g->memory, &r->notations, n);
        link_by_rank(g, n);
        mark_operand_takers(g, n);
        return;
    }
    notation *twin = g->by_shape.at[shape];
    if (twin->rule != r)
        refuse(g, n->pattern ? n : twin,
               "the notation \"%s\" of '%s' cannot be told apart from \"%s\" of '%s'",
               spelling_of(g, n), r->is->name, spelling_of(g, twin), twin->rule->is->name);
    twin->precedence = n->precedence;
    twin->groups_right = n->groups_right;
}

void grammar_add(grammar *g, rule *r, const notation *wanted) {
    notation *n = NEW(g->memory, notation);
    *n = (notation){.rule = r,
                    .pattern = wanted->pattern,
                    .precedence = wanted->precedence,
                    .groups_right = wanted->groups_right,
                    .source = wanted->source,
                    .offset = wanted->offset};
    read_items(g, n);
    n->is_open_left = is_term_hole(n->items) && hole_sort(n->items) == r->is->sort;
    n->groups_right |= !n->is_open_left;
    check_items(g, n);
    set_defaults(n);
    enter(g, r, n);
}

void grammar_add_call(grammar *g, rule *r) {
    const definition *d = r->is;
    notation *n = NEW(g->memory, notation);
    n->rule = r;
    n->items = NEW_ARRAY(g->memory, pattern_item, 2 * (size_t)d->parameter_count + 3);
    n->items[n->count++].symbol = intern(g, d->name, strlen(d->name));
    n->items[n->count++].symbol = g->open;
    for (uint32_t i = 0; i < d->parameter_count; i++) {
        if (i)
            n->items[n->count++].symbol = g->comma;
        n->items[n->count++].kind = d->parameters[i].kind;
    }
    n->items[n->count++].symbol = g->close;
    enter(g, r, n);
}

bool grammar_needs_quotes(const grammar *g, const char *name, gmc_sort sort) {
    size_t size = word_size(name);
    if (!size || name[size])
        return true;
    const symbol *s = grammar_find(g, name, size);
    if (!s)
        return false;
    for (const notation *n = s->starts[sort]; n; n = n->next)
        if (n->count == 1)
            return true;
    return s->constant && sort == GMC_SORT_RELATION;
}
