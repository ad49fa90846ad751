/* Instantiates `main`. Instances come first, then the DEFINEs that reach into other instances, and
 * then the variables, so that a type may use a constant from anywhere. */
#include "base/progress.h"
#include "base/stack.h"
#include "formats/smv/program.h"

#include <string.h>

typedef struct flattener {
    program *program;
    map open_modules; /* those being expanded, marked 2 */
} flattener;

static uint32_t word_of(program *p, const char *text) {
    return names_add(&p->words, text, strlen(text));
}

static reading declaring(program *p, entity *scope) {
    return reading_in(p, scope, "a declaration", 0);
}

static entity *claim(const reading *r, const syntax *cause, entity *e, entity_kind kind) {
    if (e->kind != ENTITY_PREFIX)
        REJECT(r, cause, "'%s' is declared twice", e->name);
    e->kind = kind;
    return e;
}

DEEPER2(entity *, add_path, const reading *, const syntax *)

static entity *add_path(const reading *r, const syntax *path) {
    if (stack_is_low(r->program->ctx))
        return add_path_deeper(r->program->ctx, r, path);
    if (path->kind == SYN_NAME)
        return entity_add(r, path, r->scope, word_key(path->number));
    entity *owner = entity_follow(r->program, add_path(r, path->first));
    return entity_add(r, path, owner, path_key(r, path));
}

DEEPER4(entity *, define, const reading *, const syntax *, entity *, const syntax *)

/* `body` is read in the scope of `r`. */
static entity *define(const reading *r, const syntax *cause, entity *e, const syntax *body) {
    program *p = r->program;
    if (stack_is_low(p->ctx))
        return define_deeper(p->ctx, r, cause, e, body);
    if (body->kind == SYN_ARRAY) {
        claim(r, cause, e, ENTITY_ARRAY)->array.high = -1;
        for (const syntax *element = body->first; element; element = element->next)
            define(r, cause, entity_add(r, cause, e, index_key(++e->array.high)), element);
        return e;
    }
    right_side *d = NEW(p->memory, right_side);
    *d =
        (right_side){.body = body, .scope = r->scope, .site = "a definition", .allowed = USES_STEP};
    claim(r, cause, e, ENTITY_DEFINE)->define.right_side = d;
    return e;
}

static void add_define(program *p, const syntax *item, entity *scope) {
    reading r = declaring(p, scope);
    entity *e = define(&r, item, add_path(&r, item->first), second_of(item));
    vec_push(p->memory, &p->defines, e);
}

static void add_constants(program *p, const syntax *list) {
    for (const syntax *constant = list->first; constant; constant = constant->next)
        if (constant->kind == SYN_NAME)
            map_store(&p->constants, (uintptr_t)constant->number, 0, 1);
}

static const syntax *innermost_type(const syntax *type) {
    while (type->kind == SYN_ARRAY_TYPE)
        type = second_of(type);
    return type;
}

static void read_bounds(const reading *r, const syntax *range, int64_t *low, int64_t *high) {
    *low = translate_constant(r, range->first);
    *high = translate_constant(r, second_of(range));
    if (*low > *high)
        REJECT(r, range, "the range %lld..%lld is empty", (long long)*low, (long long)*high);
}

/* The entities that an array type makes of `e`, in order; just `e` for any other type. */
static entity_vec elements_of(const reading *r, const syntax *item, entity *e) {
    pool *memory = scratch(r->program->ctx);
    entity_vec level = {0};
    vec_push(memory, &level, e);
    for (const syntax *t = second_of(item); t->kind == SYN_ARRAY_TYPE; t = second_of(t)) {
        int64_t low, high;
        read_bounds(r, t->first, &low, &high);
        program_make_room(r, t->first, (uint64_t)high - (uint64_t)low);
        program_make_room(r, t->first, ((uint64_t)high - (uint64_t)low + 1) * level.count);
        entity_vec inner = {0};
        for (size_t i = 0; i < level.count; i++) {
            entity *array = claim(r, item, level.at[i], ENTITY_ARRAY);
            array->array.low = low;
            array->array.high = high;
            for (int64_t index = low; index <= high; index++)
                vec_push(memory, &inner, entity_add(r, item, array, index_key(index)));
        }
        vec_release(memory, &level);
        level = inner;
    }
    return level;
}

static const syntax *find_module(const reading *r, const syntax *name) {
    program *p = r->program;
    const syntax *module = map_get(&p->modules, (void *)(uintptr_t)name->number, NULL);
    if (module)
        return module;
    const char *word = names_at(&p->words, (uint32_t)name->number);
    if (strcmp(word, "integer") == 0 || strcmp(word, "real") == 0)
        REJECT_AS(GMC_ERROR_UNSUPPORTED, r, name,
                  "the infinite type '%s' is not supported; give a range such as 0..255", word);
    names known = {.memory = scratch(p->ctx)};
    for (uint32_t i = 0; i < names_count(&p->words); i++)
        if (map_find(&p->modules, i, 0))
            names_add(&known, names_at(&p->words, i), p->words.entries.at[i].size);
    REJECT_AS(GMC_ERROR_NAME, r, name, "there is no module '%s'%s", word,
              names_suggest(&known, word));
}

static size_t length_of(const syntax *first) {
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

/* `use` is a SYN_MODULE_TYPE or a SYN_ISA, read in the scope of `r`. */
static const syntax *bind_parameters(const reading *r, const syntax *use, entity *instance) {
    const syntax *module = find_module(r, use->first);
    const syntax *parameter = second_of(module)->first, *argument = second_of(use);
    if (length_of(parameter) != length_of(argument))
        REJECT(r, use, "the module '%s' has %zu parameters, but is given %zu",
               names_at(&r->program->words, (uint32_t)use->first->number), length_of(parameter),
               length_of(argument));
    for (; parameter; parameter = parameter->next, argument = argument->next)
        define(r, parameter, entity_add(r, parameter, instance, word_key(parameter->number)),
               argument);
    return module;
}

DEEPER4(bool, expand, flattener *, const syntax *, const syntax *, entity *)

static void instantiate(flattener *f, const syntax *item, entity *scope) {
    program *p = f->program;
    reading r = declaring(p, scope);
    const syntax *type = innermost_type(second_of(item));
    if (item->number != ROLE_STATE)
        REJECT(&r, type, "a module can be instantiated only under VAR");
    find_module(&r, type->first);
    entity_vec instances = elements_of(&r, item, add_path(&r, item->first));
    for (size_t i = 0; i < instances.count; i++) {
        entity *e = claim(&r, item, instances.at[i], ENTITY_INSTANCE);
        e->instance.process = type->number ? e : scope->instance.process;
        if (type->number)
            vec_push(p->memory, &p->processes, e);
        expand(f, type, bind_parameters(&r, type, e), e);
    }
    vec_release(scratch(p->ctx), &instances);
}

static bool is_local_define(const syntax *item) {
    return item->kind == SYN_DEFINE && item->first->kind == SYN_NAME;
}

static void expand_item(flattener *f, const syntax *item, entity *scope) {
    program *p = f->program;
    reading r = declaring(p, scope);
    const syntax *type = item->kind == SYN_VARIABLE ? innermost_type(second_of(item)) : NULL;
    program_grow(&r, item);
    if (item->kind == SYN_ISA) {
        expand(f, item, bind_parameters(&r, item, scope), scope);
    } else if (item->kind == SYN_CONSTANTS) {
        add_constants(p, item);
    } else if (type && type->kind == SYN_MODULE_TYPE) {
        instantiate(f, item, scope);
    } else if (!is_local_define(item)) {
        if (type && type->kind == SYN_SET)
            add_constants(p, type);
        vec_push(p->memory, &p->statements, (statement){item, scope});
    }
}

static bool expand(flattener *f, const syntax *use, const syntax *module, entity *scope) {
    program *p = f->program;
    if (stack_is_low(p->ctx))
        return expand_deeper(p->ctx, f, use, module, scope);
    if (map_find(&f->open_modules, (uintptr_t)module, 0) == 2)
        raise_at(p->ctx, GMC_ERROR_INPUT, p->text, use->where.start,
                 "the module '%s' contains itself",
                 names_at(&p->words, (uint32_t)module->first->number));
    map_store(&f->open_modules, (uintptr_t)module, 0, 2);
    const syntax *items = second_of(module)->next;
    for (const syntax *item = items; item; item = item->next)
        if (is_local_define(item))
            add_define(p, item, scope);
    for (const syntax *item = items; item; item = item->next)
        expand_item(f, item, scope);
    map_store(&f->open_modules, (uintptr_t)module, 0, 1);
    return true;
}

static term *add_enumeration(const reading *r, const syntax *type, const char *name,
                             gmc_variable_role role) {
    program *p = r->program;
    symbolic *s = builder_at(r, type);
    term_vec values = {0};
    unsigned truths = 0;
    for (const syntax *member = type->first; member; member = member->next) {
        if (member->kind == SYN_BOOLEAN)
            truths |= 1U << member->number;
        else
            vec_push(scratch(p->ctx), &values,
                     member->kind == SYN_NUMBER
                         ? term_integer(s, member->number)
                         : term_symbol(s, names_at(&p->words, (uint32_t)member->number)));
    }
    if (truths && (truths != 3 || values.count))
        REJECT(r, type, "TRUE and FALSE make up the type 'boolean', and are in no other");
    term *declared = truths ? symbolic_add_boolean(s, name, role)
                            : symbolic_add_enumeration(s, name, role, values.at, values.count);
    vec_release(scratch(p->ctx), &values);
    return declared;
}

static term *add_variable(const reading *r, const syntax *type, const char *name,
                          gmc_variable_role role) {
    if (type->kind == SYN_SET)
        return add_enumeration(r, type, name, role);
    if (type->kind == SYN_BOOLEAN_TYPE)
        return symbolic_add_boolean(builder_at(r, type), name, role);
    if (type->kind == SYN_RANGE) {
        int64_t low, high;
        read_bounds(r, type, &low, &high);
        return symbolic_add_range(builder_at(r, type), name, role, low, high);
    }
    uint32_t width = word_width(r, type->first, translate_constant(r, type->first));
    return symbolic_add_word(builder_at(r, type), name, role, width, type->number);
}

static void declare_variables(program *p, const statement *s) {
    reading r = declaring(p, s->scope);
    const syntax *type = innermost_type(second_of(s->item));
    gmc_variable_role role =
        s->item->number == ROLE_INPUT ? GMC_VARIABLE_INPUT : GMC_VARIABLE_STATE;
    entity_vec elements = elements_of(&r, s->item, add_path(&r, s->item->first));
    for (size_t i = 0; i < elements.count; i++) {
        entity *e = claim(&r, s->item, elements.at[i], ENTITY_VARIABLE);
        e->variable.role = (variable_role)s->item->number;
        e->variable.index = (uint32_t)p->builder->variables.count;
        e->variable.term = add_variable(&r, type, e->name, role);
        vec_push(p->memory, &p->variables, e);
    }
    vec_release(scratch(p->ctx), &elements);
}

/* An input chooses the process that moves. */
static void declare_selector(program *p, const syntax *cause) {
    reading r = declaring(p, p->main);
    symbolic *s = builder_at(&r, cause);
    size_t count = p->processes.count;
    term **choices = NEW_ARRAY(scratch(p->ctx), term *, count);
    for (size_t i = 0; i < count; i++)
        choices[i] = term_symbol(s, i ? p->processes.at[i]->name : "main");
    term *selector =
        symbolic_add_enumeration(s, "_process_selector_", GMC_VARIABLE_INPUT, choices, count);
    for (size_t i = 0; i < count; i++) {
        entity *process = p->processes.at[i];
        process->instance.running = term_binary(s, GMC_TERM_EQUAL, selector, choices[i]);
        claim(&r, cause, entity_add(&r, cause, process, word_key(word_of(p, "running"))),
              ENTITY_RUNNING);
    }
}

static const syntax *index_modules(program *p, const syntax *modules) {
    reading r = declaring(p, NULL);
    for (const syntax *module = modules->first; module; module = module->next) {
        uintptr_t word = (uintptr_t)module->first->number;
        if (map_find(&p->modules, word, 0))
            REJECT(&r, module, "there are two modules called '%s'",
                   names_at(&p->words, (uint32_t)word));
        map_store(&p->modules, word, 0, (uintptr_t)module);
    }
    const syntax *root = (const syntax *)map_find(&p->modules, word_of(p, "main"), 0);
    if (!root)
        REJECT(&r, modules, "there is no module 'main'");
    if (second_of(root)->first)
        REJECT(&r, second_of(root), "the module 'main' cannot have parameters");
    return root;
}

void flatten(program *p, const syntax *modules) {
    const syntax *root = index_modules(p, modules);
    p->main = NEW(p->memory, entity);
    *p->main = (entity){.kind = ENTITY_INSTANCE, .name = "", .instance.process = p->main};
    vec_push(p->memory, &p->processes, p->main);
    flattener f = {p, {.memory = scratch(p->ctx)}};
    expand(&f, root, root, p->main);
    if (p->processes.count > 1)
        declare_selector(p, root);
    for (size_t i = 0; i < p->statements.count; i++)
        if (p->statements.at[i].item->kind == SYN_DEFINE)
            add_define(p, p->statements.at[i].item, p->statements.at[i].scope);
    for (size_t i = 0; i < p->statements.count; i++)
        if (p->statements.at[i].item->kind == SYN_VARIABLE)
            declare_variables(p, &p->statements.at[i]);
    p->is_flat = true;
}
