/* The expressions that formulas use as letters, from the file or typed later. */
#include "base/call.h"
#include "formats/smv/program.h"

#include <string.h>

static uint32_t find_letter(const program *p, const char *name) {
    return names_find(&p->builder->model->letters, name, strlen(name));
}

void atom_add(program *p, const char *name, value condition) {
    if (condition.uses & USES_STEP) {
        vec_reserve(p->memory, &p->steps, p->steps.count + 1);
        if (names_add(&p->step_names, name, strlen(name)) == p->steps.count)
            vec_push(p->memory, &p->steps, condition.term);
    } else if (find_letter(p, name) == NO_INDEX) {
        symbolic_add_letter(p->builder, name, condition.term);
    }
}

typedef struct request {
    program *program;
    const char *name;
} request;

static void read_atom(void *argument) {
    const request *asked = argument;
    program *p = asked->program;
    reading r = reading_in(p, p->main, "a quoted expression", USES_STEP);
    r.text = source_new(scratch(p->ctx), NULL, asked->name, strlen(asked->name));
    const syntax *item = smv_parse_expression(scratch(p->ctx), r.text, &p->words);
    enter_instance(&r, second_of(item));
    /* A stray word is left to the caller, who can point at it in the formula. */
    if (item->first->kind == SYN_NAME && item->first == item->last &&
        !entity_member(p, p->main, word_key(item->first->number)))
        return;
    pool *scope = pool_child(scratch(p->ctx));
    p->selected = 0;
    circuit_limit_expansion(p->builder->gates, r.text->size, scope);
    atom_add(p, asked->name, translate_condition(&r, item->first));
    pool_destroy(scope);
}

static term *find_step(const program *p, const char *name) {
    uint32_t index = names_find(&p->step_names, name, strlen(name));
    return index == NO_INDEX ? NULL : p->steps.at[index];
}

static void learn(program *p, const char *name) {
    if (find_letter(p, name) != NO_INDEX || find_step(p, name))
        return;
    p->attempt++;
    p->depth = 0;
    gmc_status status = attempt(p->ctx, read_atom, &(request){p, name});
    p->builder->source = NULL;
    if (status != GMC_OK)
        raise_again(p->ctx);
}

uint32_t atom_define_letter(gmc_model *model, const char *name) {
    program *p = model->reader_data;
    learn(p, name);
    if (find_step(p, name))
        raise_error(p->ctx, GMC_ERROR_INPUT,
                    "'%s' depends on an input or a next value, so it is true of steps and not of "
                    "states; only LTL can use it",
                    name);
    return find_letter(p, name);
}

term *atom_find_step_condition(gmc_model *model, const char *name) {
    learn(model->reader_data, name);
    return find_step(model->reader_data, name);
}
