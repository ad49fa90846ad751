#include "base/call.h"
#include "base/progress.h"
#include "formats/readers.h"
#include "formats/smv/program.h"

static term *condition_of(program *p, const statement *s, const syntax *body, const char *site,
                          unsigned allowed) {
    reading r = reading_in(p, s->scope, site, allowed);
    return translate_condition(&r, body).term;
}

static void add_fairness(program *p, const statement *s) {
    const char *site = "a fairness constraint";
    const syntax *first = s->item->first, *last = s->item->last;
    term *request = first == last ? NULL : condition_of(p, s, first, site, USES_INPUT);
    symbolic_add_fairness(p->builder, request, condition_of(p, s, last, site, USES_INPUT));
}

static void add_statement(program *p, const statement *s, uint32_t relation) {
    const syntax *body = s->item->first;
    p->has_constraints |= s->item->kind == SYN_TRANS || s->item->kind == SYN_INVAR;
    switch (s->item->kind) {
    case SYN_INIT: symbolic_add_initial(p->builder, condition_of(p, s, body, "INIT", 0)); break;
    case SYN_INVAR: symbolic_add_domain(p->builder, condition_of(p, s, body, "INVAR", 0)); break;
    case SYN_TRANS:
        symbolic_add_constraint(p->builder, relation, condition_of(p, s, body, "TRANS", USES_STEP));
        break;
    case SYN_JUSTICE:
    case SYN_COMPASSION: add_fairness(p, s); break;
    case SYN_CTLSPEC:
    case SYN_LTLSPEC:
    case SYN_INVARSPEC:
    case SYN_COMPUTE: add_specification(p, s); break;
    default: break;
    }
}

/* Unused ones too, so that a misspelt name does not go unseen. */
static void check_defines(program *p) {
    for (size_t i = 0; i < p->defines.count; i++) {
        entity *e = p->defines.at[i];
        if (e->kind == ENTITY_DEFINE && entity_follow(p, e) == e)
            meaning_of(p, e->define.right_side, false);
    }
}

static void add_variable_letters(program *p) {
    for (size_t i = 0; i < p->variables.count; i++) {
        const entity *e = p->variables.at[i];
        if (e->variable.term->type == TYPE_BOOLEAN && e->variable.role != ROLE_INPUT)
            atom_add(p, e->name, (value){.term = e->variable.term});
    }
}

static program *program_new(gmc_context *ctx) {
    symbolic *builder = symbolic_new(ctx);
    pool *memory = memory_of(builder->model);
    program *p = NEW(memory, program);
    *p = (program){.ctx = ctx, .memory = memory, .builder = builder, .attempt = 1};
    p->words.memory = p->step_names.memory = memory;
    p->modules.memory = p->constants.memory = p->members.memory = memory;
    return p;
}

gmc_model *read_smv(input *in) {
    program *p = program_new(in->ctx);
    symbolic *s = p->builder;
    p->text = input_read_all(in, p->memory);
    progress_task(p->ctx, "reading the model", 0, 0);
    flatten(p, smv_parse_file(p->memory, p->text, &p->words));
    pool *scope = pool_child(scratch(p->ctx));
    circuit_limit_expansion(s->gates, p->text->size + p->size, scope);
    check_defines(p);
    add_variable_letters(p);

    uint32_t relation = symbolic_relation_named(s, "step");
    symbolic_add_initial(s, term_boolean(s, true));
    add_assignments(p, relation);
    for (size_t i = 0; i < p->statements.count; i++)
        add_statement(p, &p->statements.at[i], relation);
    pool_destroy(scope);

    s->source = NULL;
    s->keeps_reachable = true;
    s->assignments = p->has_constraints ? NULL : p->assignments;
    s->find_step_condition = atom_find_step_condition;
    s->model->default_logic = "ctl";
    s->model->define_letter = atom_define_letter;
    s->model->reader_data = p;
    return symbolic_finish(s);
}
