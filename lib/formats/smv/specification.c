/* Specifications become formulas of `ctl` and `ltl`. Each largest part without a temporal operator
 * is a letter, named by its text. */
#include "base/stack.h"
#include "formats/smv/program.h"
#include "logic/formula.h"

typedef struct writer {
    reading reading;
    gmc_formula *formula;
    spec_kind kind;
} writer;

static const struct {
    const char *plain, *bounded;
    bool is_binary;
} RULES[] = {
    [CTL_EX] = {"EX", NULL, false},  [CTL_AX] = {"AX", NULL, false},
    [CTL_EF] = {"EF", "EBF", false}, [CTL_AF] = {"AF", "ABF", false},
    [CTL_EG] = {"EG", "EBG", false}, [CTL_AG] = {"AG", "ABG", false},
    [CTL_EU] = {"EU", "EBU", true},  [CTL_AU] = {"AU", "ABU", true},
    [LTL_X] = {"X", NULL, false},    [LTL_F] = {"F", "BF", false},
    [LTL_G] = {"G", "BG", false},    [LTL_Y] = {"Y", NULL, false},
    [LTL_Z] = {"Z", NULL, false},    [LTL_O] = {"O", "BO", false},
    [LTL_H] = {"H", "BH", false},    [LTL_U] = {"U", "BU", true},
    [LTL_V] = {"R", NULL, true},     [LTL_S] = {"S", "BS", true},
    [LTL_T] = {"T", NULL, true},
};

static formula_node *apply(const writer *w, const char *name, formula_node *const *operands) {
    return formula_apply(w->formula, logic_rule(w->formula->logic, name), operands);
}

static formula_node *negate(const writer *w, formula_node *f) {
    return apply(w, "not", &f);
}

static const char *text_in_scope(const reading *r, pool *memory, const syntax *node) {
    const char *text = smv_text(memory, r->text, &r->program->words, node->where);
    return r->scope == r->program->main ? text
                                        : pool_format(memory, "%s IN %s", text, r->scope->name);
}

static formula_node *write_atom(const writer *w, const syntax *node) {
    program *p = w->reading.program;
    if (node->kind == SYN_BOOLEAN)
        return apply(w, node->number ? "true" : "false", NULL);
    const char *name = text_in_scope(&w->reading, scratch(p->ctx), node);
    atom_add(p, name, translate_condition(&w->reading, node));
    formula_node *letter = formula_name(w->formula, GMC_FORMULA_LETTER, name);
    letter->is_quoted = true;
    return letter;
}

static formula_node *write_bound(const writer *w, const syntax *node, int64_t *bound) {
    int64_t least = *bound;
    *bound = translate_constant(&w->reading, node);
    if (*bound < least)
        REJECT(&w->reading, node, "this bound must be at least %lld", (long long)least);
    if (*bound > MAX_SMV_BOUND)
        REJECT_AS(GMC_ERROR_LIMIT, &w->reading, node, "a bound may be at most %d", MAX_SMV_BOUND);
    return formula_number(w->formula, (uint32_t)*bound);
}

DEEPER2(formula_node *, write_formula, const writer *, const syntax *)

static formula_node *write_temporal(const writer *w, const syntax *node) {
    bool is_linear = node->number >= LTL_X;
    if (is_linear != (w->kind == SPEC_LTL))
        REJECT(&w->reading, node, "%s operator cannot be used in %s",
               is_linear ? "an LTL" : "a CTL", w->reading.site);
    const char *plain = RULES[node->number].plain, *bounded = RULES[node->number].bounded;
    size_t arity = RULES[node->number].is_binary ? 2 : 1;
    formula_node *operands[2];
    const syntax *child = node->first;
    for (size_t i = 0; i < arity; i++, child = child->next)
        operands[i] = write_formula(w, child);
    if (!child)
        return apply(w, plain, operands);
    if (!bounded)
        REJECT(&w->reading, child->first, "this operator takes no bounds");
    int64_t bound = 0;
    formula_node *from = write_bound(w, child->first, &bound), *to = from;
    if (second_of(child))
        to = write_bound(w, second_of(child), &bound);
    else
        operands[arity - 1] = apply(w, plain, operands);
    if (arity == 1)
        return apply(w, bounded, (formula_node *[]){from, to, operands[0]});
    return apply(w, bounded, (formula_node *[]){operands[0], from, to, operands[1]});
}

static formula_node *write_connective(const writer *w, const syntax *node, const char *name) {
    formula_node *f = write_formula(w, node->first);
    for (const syntax *child = second_of(node); child; child = child->next)
        f = apply(w, name, (formula_node *[]){f, write_formula(w, child)});
    return f;
}

static formula_node *write_compound(const writer *w, const syntax *node) {
    switch (node->kind) {
    case SYN_TEMPORAL: return write_temporal(w, node);
    case SYN_NOT: return negate(w, write_formula(w, node->first));
    case SYN_AND: return write_connective(w, node, "and");
    case SYN_OR: return write_connective(w, node, "or");
    case SYN_IMPLIES: return write_connective(w, node, "implies");
    case SYN_IFF:
    case SYN_EQUAL: return write_connective(w, node, "iff");
    case SYN_XOR:
    case SYN_UNEQUAL: return negate(w, write_connective(w, node, "iff"));
    default: REJECT(&w->reading, node, "only Boolean operators can apply to a temporal formula");
    }
}

static formula_node *write_formula(const writer *w, const syntax *node) {
    program *p = w->reading.program;
    if (stack_is_low(p->ctx))
        return write_formula_deeper(p->ctx, w, node);
    if (!node->is_temporal || w->kind == SPEC_INVAR)
        return write_atom(w, node);
    reading_descend(&w->reading, node);
    formula_node *f = write_compound(w, node);
    p->depth--;
    return f;
}

static gmc_formula *make_formula(const reading *r, spec_kind kind, const syntax *body) {
    program *p = r->program;
    bool is_linear = kind == SPEC_LTL;
    if (!p->logics[is_linear])
        p->logics[is_linear] = logic_shipped(p->ctx, is_linear ? "ltl" : "ctl");
    writer w = {*r, formula_new(p->memory, p->logics[is_linear]), kind};
    w.formula->root = write_formula(&w, body);
    return w.formula;
}

void enter_instance(reading *r, const syntax *path) {
    if (!path)
        return;
    entity *instance = path_find(r, path);
    if (!instance || instance->kind != ENTITY_INSTANCE)
        REJECT_AS(GMC_ERROR_NAME, r, path, "this is not an instance of a module");
    r->scope = instance;
}

void add_specification(program *p, const statement *s) {
    static const char *const SITES[] = {[SPEC_CTL] = "a CTL specification",
                                        [SPEC_LTL] = "an LTL specification",
                                        [SPEC_INVAR] = "an invariant",
                                        [SPEC_COMPUTE] = "COMPUTE"};
    spec_kind kind = (spec_kind)(SPEC_CTL + s->item->kind - SYN_CTLSPEC);
    unsigned allowed = kind == SPEC_LTL || kind == SPEC_INVAR ? USES_STEP : 0;
    reading r = reading_in(p, s->scope, SITES[kind], allowed);
    enter_instance(&r, second_of(s->item));
    const syntax *body = kind == SPEC_COMPUTE ? s->item->first->first : s->item->first;
    spec made = {.kind = kind,
                 .text = text_in_scope(&r, p->memory, s->item),
                 .formula = make_formula(&r, kind, body),
                 .is_maximum = s->item->number};
    if (kind == SPEC_COMPUTE)
        made.goal = make_formula(&r, kind, body->next);
    vec_push(p->memory, &p->builder->model->specs, made);
}
