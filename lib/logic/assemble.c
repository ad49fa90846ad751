/* Reads the items of a logic's tables: first what they name, so that bodies may use any of it. */
#include "logic/apply.h"

#include "base/progress.h"

#include <string.h>

enum { LARGEST_CHEAP_BODY = 16 };

typedef struct unread_body {
    definition *of;
    cursor in;
} unread_body;

typedef struct assembly {
    gmc_logic *logic;
    pool *memory;
    VEC(unread_body) bodies;
    bool has_designated;
} assembly;

/* A keyword of items can also be the name of a rule. */
static bool is_rule_item(cursor c) {
    if (!cursor_next_is(&c, "("))
        return false;
    if (!cursor_is(&c, "designated"))
        return true;
    while (c.at->kind < TABLE_END_OF_ITEM && !cursor_is(&c, ")"))
        c.at++;
    return cursor_next_is(&c, ":=") || cursor_next_is(&c, ":");
}

static void define(gmc_logic *logic, const definition *d) {
    gmc_context *ctx = logic_context(logic);
    rule *r = logic_find_rule(logic, d->name, strlen(d->name));
    if (!r) {
        logic_add_rule(logic, d);
        return;
    }
    if (!r->is_inherited)
        raise_at(ctx, GMC_ERROR_INPUT, d->source, d->first->offset,
                 "the rule '%s' is defined twice", d->name);
    if (!signatures_match(r->is, d))
        raise_at(ctx, GMC_ERROR_INPUT, d->source, d->first->offset,
                 "this rule replaces %s, so it must have the same kinds of parameters and result",
                 signature_text(scratch(ctx), r->is));
    *r = (rule){.is = d, .index = r->index};
}

static void read_declarations(assembly *a, cursor *c, bool of_relations) {
    do {
        const cursor at = *c;
        const char *name = cursor_take_name(c, scratch(c->ctx), "a name");
        uint32_t arity = of_relations ? 2 : 0;
        if (of_relations && cursor_accept(c, "/")) {
            arity = cursor_take_number(c, "an arity");
            if (!arity)
                cursor_raise(&at, GMC_ERROR_INPUT, "the arity of a relation is at least 1");
        }
        logic_declare(a->logic, name, arity, &at);
    } while (cursor_accept(c, ","));
    cursor_expect_end(c);
}

static void read_names(assembly *a, cursor c) {
    if (is_rule_item(c)) {
        definition *d = signature_read(&c, a->memory);
        cursor_expect(&c, ":=");
        define(a->logic, d);
        vec_push(scratch(c.ctx), &a->bodies, (unread_body){d, c});
    } else if (cursor_accept(&c, "relation")) {
        read_declarations(a, &c, true);
    } else if (cursor_accept(&c, "letter")) {
        read_declarations(a, &c, false);
    } else if (cursor_is(&c, "logic") || cursor_is(&c, "version")) {
        cursor_raise(&c, GMC_ERROR_INPUT,
                     "a table has one 'logic' line, first or after its 'version' line");
    } else if (!cursor_is(&c, "notation") && !cursor_is(&c, "require") &&
               !cursor_is(&c, "designated")) {
        cursor_unexpected(
            &c, "name(parameters) := body, or an item that starts with relation, "
                "letter, notation, require or designated (to continue an item, indent the line)");
    }
}

static void read_body(gmc_logic *logic, definition *d, cursor in) {
    body_reader r = body_reader_for(logic, d, in);
    d->body = body_read_sort(&r, d->sort);
    d->is_cheap = !r.is_costly && r.size <= LARGEST_CHEAP_BODY;
    cursor_expect_end(&r.in);
    vec_release(scratch(in.ctx), &r.locals);
}

static void read_precedence(cursor *c, notation *n) {
    n->precedence = DEFAULT_PRECEDENCE;
    if (c->at->kind == TABLE_NUMBER) {
        const cursor at = *c;
        uint32_t precedence = cursor_take_number(c, "a precedence");
        if (precedence > MAX_PRECEDENCE)
            cursor_raise(&at, GMC_ERROR_INPUT, "a precedence is at most %d", MAX_PRECEDENCE);
        n->precedence = (int)precedence;
    }
    n->groups_right = !cursor_accept(c, "left") && cursor_accept(c, "right");
    if (c->at->kind < TABLE_END_OF_ITEM)
        cursor_unexpected(c, "patterns in quotes, a precedence, and then 'left' or 'right'");
}

static void read_notation(assembly *a, cursor c) {
    const cursor at = c;
    const char *name = cursor_take(&c, scratch(c.ctx), TABLE_WORD, "the name of a rule");
    rule *r = logic_find_rule(a->logic, name, strlen(name));
    if (!r)
        cursor_raise(&at, GMC_ERROR_NAME, "there is no rule '%s'%s", name,
                     names_suggest(&a->logic->rule_names, name));
    cursor rest = c;
    while (rest.at->kind == TABLE_STRING)
        rest.at++;
    notation wanted = {.source = c.source};
    read_precedence(&rest, &wanted);
    do {
        wanted.offset = c.at->offset;
        wanted.pattern = cursor_take(&c, a->memory, TABLE_STRING, "a pattern in quotes");
        grammar_add(&a->logic->grammar, r, &wanted);
    } while (c.at->kind == TABLE_STRING);
}

static condition_range read_range(assembly *a, cursor *c, definition *d) {
    if (!cursor_accept(c, "("))
        return ASKED_ONCE;
    parameter *p = d->parameters = NEW(a->memory, parameter);
    d->parameter_count = 1;
    p->name = cursor_take(c, a->memory, TABLE_WORD, "the name of a parameter");
    cursor_expect(c, ":");
    if (cursor_accept(c, "rel"))
        p->kind = GMC_PARAMETER_RELATION;
    else if (!cursor_accept(c, "letter"))
        cursor_unexpected(c, "'letter' or 'rel'");
    cursor_expect(c, ")");
    return p->kind == GMC_PARAMETER_RELATION ? ASKED_OF_RELATIONS : ASKED_OF_LETTERS;
}

static void read_requirement(assembly *a, cursor c) {
    requirement *wanted = NEW(a->memory, requirement);
    definition *d = &wanted->smaller;
    *d = (definition){.source = c.source, .first = c.at};
    wanted->condition.text = cursor_take(&c, a->memory, TABLE_STRING, "a description in quotes");
    wanted->condition.range = read_range(a, &c, d);
    cursor_expect(&c, ":");
    body_reader r = body_reader_for(a->logic, d, c);
    term *smaller = body_read(&r);
    d->sort = smaller->sort == GMC_SORT_SET ? GMC_SORT_SET : GMC_SORT_RELATION;
    d->body = body_as_sort(&r, smaller, d->sort);
    cursor_expect(&r.in, "<=");
    wanted->larger = *d;
    read_body(a->logic, &wanted->larger, r.in);
    vec_push(a->memory, &a->logic->requirements, wanted);
}

static void read_designated(assembly *a, cursor c) {
    if (a->has_designated)
        cursor_raise(&c, GMC_ERROR_INPUT, "'designated' is given twice");
    definition *d = NEW(a->memory, definition);
    *d = (definition){.source = c.source, .first = c.at};
    read_body(a->logic, d, c);
    a->has_designated = true;
    a->logic->designated = d;
    a->logic->is_designated_disputed = false;
}

static void read_uses(assembly *a, cursor c) {
    if (is_rule_item(c))
        return;
    if (cursor_accept(&c, "notation"))
        read_notation(a, c);
    else if (cursor_accept(&c, "require"))
        read_requirement(a, c);
    else if (cursor_accept(&c, "designated"))
        read_designated(a, c);
}

static void for_each_item(assembly *a, void (*read)(assembly *, cursor)) {
    for (size_t i = 0; i < a->logic->tables.count; i++) {
        for (cursor c = a->logic->tables.at[i].items; c.at->kind != TABLE_END;
             cursor_skip_item(&c)) {
            spend(c.ctx, 1);
            read(a, c);
        }
    }
}

static expr *make_others(gmc_logic *logic) {
    gmc_context *ctx = logic_context(logic);
    expr_vec declared = {0};
    for (size_t i = 0; i < logic->declarations.count; i++)
        if (logic->declarations.at[i].arity)
            vec_push(scratch(ctx), &declared, logic->declarations.at[i].name);
    return expr_make(ctx, GMC_EXPR_OTHERS, declared.at, declared.count);
}

void logic_assemble(gmc_logic *logic, const definition *const *callbacks, size_t count,
                    const cursor *blame) {
    assembly a = {.logic = logic, .memory = memory_of(logic)};
    for (size_t i = 0; i < count; i++)
        define(logic, callbacks[i]);
    for_each_item(&a, read_names);
    logic->others = expr_hold(a.memory, make_others(logic));

    for (size_t i = 0; i < a.bodies.count; i++)
        read_body(logic, a.bodies.at[i].of, a.bodies.at[i].in);
    grammar_init(&logic->grammar, a.memory);
    logic_inherit_notations(logic, blame);
    for_each_item(&a, read_uses);
    for (size_t i = 0; i < logic->rules.count; i++)
        grammar_add_call(&logic->grammar, logic->rules.at[i]);

    logic_check_settled(logic, blame);
    try_logic(logic);
}
