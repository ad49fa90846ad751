/* Formulas as text that parses back to them. */
#include "logic/formula.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/quote.h"
#include "logic/lexer.h"

/* A formula with shared parts can be far longer as text than in memory. */
enum { MAX_PRINTED_BYTES = 32 << 20 };

typedef struct printer {
    gmc_context *ctx;
    const gmc_logic *logic;
    buffer *out;
    size_t max_size, depth;
    size_t last_size; /* of the token that ends `out`; 0 before the first */
    bool last_is_word, wants_space;
} printer;

/* What stands around a term. */
typedef struct surroundings {
    int level;               /* the least precedence that needs no parentheses */
    const symbol *stop;      /* it ends the term, even if it is also an operator */
    const symbol *next;      /* the symbol after the term, or NULL */
    const notation *next_of; /* the operator that `next` starts, if it starts one */
    bool is_atom;            /* another operand follows at once */
} surroundings;

/* Whether `text` could be read as more of the token before it. */
static bool would_fuse(const printer *p, const char *text) {
    if (p->last_is_word && (word_size(text) || *text == '\''))
        return true;
    const char *last = p->out->data + p->out->size - p->last_size;
    for (const symbol *s = p->logic->grammar.by_first_byte[(unsigned char)*last];
         s && s->size > p->last_size; s = s->shorter)
        if (s->text[p->last_size] == *text && memcmp(s->text, last, p->last_size) == 0)
            return true;
    return false;
}

static void put_token(printer *p, const char *text, bool ends_in_word, bool is_quoted) {
    if (p->last_size && (p->wants_space || would_fuse(p, is_quoted ? "\"" : text)))
        buffer_put_char(p->out, ' ');
    size_t start = p->out->size;
    if (is_quoted)
        buffer_put_quoted(p->out, text);
    else
        buffer_put(p->out, text);
    p->last_size = p->out->size - start;
    p->last_is_word = ends_in_word;
    p->wants_space = false;
    spend(p->ctx, 1 + p->last_size / 16);
}

static void put_symbol(printer *p, const symbol *s) {
    put_token(p, s->text, s->is_word || s->ends_in_word, false);
}

static bool is_one_of(const symbol *s, const char *characters) {
    return s->size == 1 && strchr(characters, *s->text);
}

static bool wants_space_before(const notation *n, uint32_t index) {
    const symbol *before = n->items[index - 1].symbol;
    const symbol *after = n->items[index].symbol;
    bool is_infix = !n->items[0].symbol && !n->items[n->count - 1].symbol;
    if (before && after)
        return false;
    if (!before && !after)
        return true;
    const symbol *s = before ? before : after;
    if (is_one_of(s, ".,:"))
        return before && !(is_infix && is_one_of(s, "."));
    return s->is_word || (is_infix && (index == 1 || index == n->count - 1)) ||
           (before && is_one_of(s, "}"));
}

static bool takes_in_next(const printer *p, const notation *n, const surroundings *around) {
    const pattern_item *last = &n->items[n->count - 1];
    if (!is_term_hole(last) || !around->next)
        return false;
    for (const notation *op = p->logic->grammar.unannounced[hole_sort(last)]; op; op = op->next)
        if (op->items[1].symbol == around->next)
            return true;
    if (around->next == around->stop)
        return false;
    int level = hole_level(n, n->count - 1);
    if (around->next_of && around->next_of->rule->is->sort == hole_sort(last))
        return around->next_of->precedence >= level;
    for (const notation *op = around->next->continues[hole_sort(last)]; op; op = op->next)
        if (op->precedence >= level)
            return true;
    return false;
}

/* Whether a bare name that is also a prefix operator could take what follows as its operand. */
static bool could_be_operator(const printer *p, const char *name, const symbol *next) {
    const symbol *s = next ? grammar_find(&p->logic->grammar, name, strlen(name)) : NULL;
    if (!s || !(next->is_word || next->starts[GMC_SORT_SET] || next->starts[GMC_SORT_RELATION]))
        return false;
    if (s->takes_operand)
        return true;
    for (size_t sort = 0; sort < PARSED_SORTS; sort++)
        for (const notation *n = s->starts[sort]; n; n = n->next)
            if (n->pattern && n->count > 1 && n->items[1].symbol == next)
                return true;
    return false;
}

/* Whether the pattern starts as two others do, one after the other, which could read on into the
 * pattern around it: `<> >= _ _` beside `<> _` and `>= _ _ . _`. */
static bool could_split(const printer *p, const notation *n, const surroundings *around) {
    gmc_sort sort = n->rule->is->sort;
    if (!around->stop || around->stop == p->logic->grammar.close || n->count < 3 ||
        !n->items[0].symbol || !n->items[1].symbol || !n->items[1].symbol->starts[sort] ||
        !is_term_hole(&n->items[n->count - 1]))
        return false;
    for (const notation *rival = n->items[0].symbol->starts[sort]; rival; rival = rival->next)
        if (rival->count == 2 && is_term_hole(&rival->items[1]))
            return true;
    return false;
}

static bool needs_parentheses(const printer *p, const formula_node *node,
                              const surroundings *around) {
    if (node->kind != GMC_FORMULA_RULE)
        return node->name && !node->is_quoted &&
               (could_be_operator(p, node->name, around->next) ||
                (digits_size(node->name) && p->logic->grammar.has_numbers));
    const notation *n = node->rule->notations.at[0];
    return around->is_atom || takes_in_next(p, n, around) || could_split(p, n, around) ||
           (n->is_open_left &&
            (n->precedence < around->level || n->items[1].symbol == around->stop));
}

DEEPER3(bool, print_term, printer *, const formula_node *, const surroundings *)

static void print_bare(printer *p, const formula_node *node, const surroundings *around);

static void print_parenthesised(printer *p, const formula_node *node) {
    const symbol *close = p->logic->grammar.close;
    put_symbol(p, p->logic->grammar.open);
    print_bare(p, node, &(surroundings){.stop = close, .next = close});
    put_symbol(p, close);
}

static void print_members(printer *p, const formula_node *group, const symbol *stop) {
    const symbol *comma = p->logic->grammar.comma;
    for (uint32_t i = 0; i < group->count && p->out->size <= p->max_size; i++) {
        if (i)
            put_symbol(p, comma);
        const symbol *next = i + 1 < group->count ? comma : stop;
        print_term(p, group->operands[i], &(surroundings){.stop = stop, .next = next});
    }
}

static void print_leaf(printer *p, const formula_node *node) {
    const grammar *g = &p->logic->grammar;
    if (node->kind == GMC_FORMULA_GROUP) {
        put_symbol(p, g->open_brace);
        print_members(p, node, g->close_brace);
        put_symbol(p, g->close_brace);
    } else if (node->kind == GMC_FORMULA_NUMBER) {
        put_token(p, pool_format(scratch(p->ctx), "%u", node->number), true, false);
    } else {
        bool is_plain_action = p->logic->is_mcf && node->kind == GMC_FORMULA_RELATION &&
                               mcf_is_plain_action(node->name);
        bool is_quoted = node->is_quoted && !is_plain_action;
        put_token(p, node->name, !is_quoted, is_quoted);
    }
}

static void print_hole(printer *p, const notation *n, uint32_t index, const formula_node *operand,
                       surroundings around) {
    const pattern_item *item = &n->items[index];
    bool is_last = index + 1 == n->count;
    const symbol *after = is_last ? NULL : item[1].symbol;
    if (item->kind == GMC_PARAMETER_GROUP && index && after && after != p->logic->grammar.comma) {
        print_members(p, operand, after);
    } else if (!is_term_hole(item) || (!is_last && !after && operand->kind != GMC_FORMULA_RULE)) {
        print_leaf(p, operand);
    } else if (!is_last && !after) {
        print_term(p, operand, &(surroundings){.is_atom = true});
    } else {
        if (index == 0 && n->is_open_left)
            around = (surroundings){around.level, around.stop, after, n, false};
        else if (is_last)
            around.level = hole_level(n, index);
        else
            around = (surroundings){hole_level(n, index), after, after, NULL, false};
        print_term(p, operand, &around);
    }
}

static void print_bare(printer *p, const formula_node *node, const surroundings *around) {
    if (node->kind != GMC_FORMULA_RULE) {
        print_leaf(p, node);
        return;
    }
    const notation *n = node->rule->notations.at[0];
    formula_node *const *operand = node->operands;
    for (uint32_t i = 0; i < n->count && p->out->size <= p->max_size; i++) {
        p->wants_space |= i && wants_space_before(n, i);
        if (n->items[i].symbol)
            put_symbol(p, n->items[i].symbol);
        else
            print_hole(p, n, i, *operand++, *around);
    }
}

static bool print_term(printer *p, const formula_node *node, const surroundings *around) {
    if (stack_is_low(p->ctx))
        return print_term_deeper(p->ctx, p, node, around);
    spend(p->ctx, 1);
    /* Every level prints a byte, though a left operand comes before any of them. */
    if (++p->depth > p->max_size)
        put_token(p, "…", false, false);
    else if (needs_parentheses(p, node, around))
        print_parenthesised(p, node);
    else
        print_bare(p, node, around);
    p->depth--;
    return true;
}

bool formula_print(buffer *out, const gmc_logic *logic, const formula_node *node, size_t max_size) {
    printer p = {.ctx = logic_context(logic), .logic = logic, .out = out, .max_size = max_size};
    print_bare(&p, node, &(surroundings){0});
    return out->size <= max_size;
}

gmc_status gmc_formula_print(gmc_formula *formula, gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(formula);
    REQUIRE(ctx, text);
    gmc_text *printed = text_new(ctx);
    if (!formula_print(text_buffer(printed), formula->logic, formula->root, MAX_PRINTED_BYTES))
        raise_error(ctx, GMC_ERROR_LIMIT, "the formula's text is longer than %d MiB",
                    MAX_PRINTED_BYTES >> 20);
    *text = gmc_text_ref(printed);
    return END_CALL();
}
