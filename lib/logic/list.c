/* Formulas from text and from files. */
#include "logic/formula.h"

#include "base/call.h"
#include "base/input.h"
#include "base/progress.h"
#include "logic/lexer.h"

#include <string.h>
#include <strings.h>

enum { MAX_LISTED_FORMULAS = 1000000 };

struct gmc_formula_list {
    object base;
    VEC(gmc_formula *) formulas;
};

DEFINE_REF_AND_UNREF(gmc_formula_list)

/* `text` need not outlive the formula. */
static gmc_formula *parse_into(gmc_formula *f, source text, gmc_sort sort) {
    source *s = source_new(memory_of(f), text.name, text.text, text.size);
    s->first_line = text.first_line;
    formula_parse(f, s, sort);
    if (f->logic->is_mcf)
        formula_convert_any(f); /* its free variables are faults of the text */
    return f;
}

gmc_status gmc_formula_parse_at(gmc_logic *logic, const char *text, const char *source_name,
                                size_t first_line, gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, text);
    REQUIRE(ctx, formula);
    source s = {source_name, text, strlen(text), first_line};
    *formula = gmc_formula_ref(parse_into(formula_new(scratch(ctx), logic), s, GMC_SORT_SET));
    return END_CALL();
}

gmc_status gmc_formula_parse(gmc_logic *logic, const char *text, gmc_formula **formula) {
    return gmc_formula_parse_at(logic, text, NULL, 1, formula);
}

gmc_status gmc_logic_parse_relation(gmc_logic *logic, const char *text, gmc_expr **relation) {
    CLEAR_RESULT(relation);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, text);
    REQUIRE(ctx, relation);
    source s = {NULL, text, strlen(text), 1};
    *relation = gmc_expr_ref(
        formula_convert_any(parse_into(formula_new(scratch(ctx), logic), s, GMC_SORT_RELATION)));
    return END_CALL();
}

/* The formulas of a list keep their nodes in one `store`, which takes far less memory. */
static void add_formula(gmc_formula_list *list, gmc_formula *store, source s) {
    while (s.size && is_space(s.text[s.size - 1]))
        s.size--;
    parse_into(store, s, GMC_SORT_SET);
    gmc_formula *f = formula_part(memory_of(list), store, store->root);
    f->is_part = false;
    f->converted = store->converted;
    vec_push(memory_of(list), &list->formulas, f);
}

/* Moves `line` on to the next one that has a formula. */
static bool next_line(gmc_context *ctx, source *line) {
    for (line->text += line->size; *line->text; line->text += line->size) {
        if (*line->text == '\r' || *line->text == '\n') {
            line->text += line->text[0] == '\r' && line->text[1] == '\n' ? 2 : 1;
            line->first_line++;
        }
        line->size = strcspn(line->text, "\r\n");
        spend(ctx, 1 + line->size / 16);
        size_t indent = strspn(line->text, " \t\f\v");
        if (indent < line->size && line->text[indent] != '#')
            return true;
    }
    return false;
}

static void add_lines(gmc_formula_list *list, gmc_formula *store, const source *s) {
    gmc_context *ctx = memory_of(list)->ctx;
    const source start = {s->name, s->text, 0, 1};
    size_t count = 0;
    for (source line = start; next_line(ctx, &line);)
        if (++count > MAX_LISTED_FORMULAS)
            raise_at(ctx, GMC_ERROR_LIMIT, &line, 0, "a file has at most %d formulas",
                     MAX_LISTED_FORMULAS);
    if (!count)
        raise_at(ctx, GMC_ERROR_INPUT, s, s->size, "there is no formula here");
    for (source line = start; next_line(ctx, &line);)
        add_formula(list, store, line);
}

static gmc_formula_list *read_list(gmc_logic *logic, const source *s) {
    gmc_context *ctx = logic_context(logic);
    if (!logic->is_mcf && has_extension(s->name, ".mcf"))
        logic = logic_shipped(ctx, "mcf");
    gmc_formula_list *list = NEW_OBJECT(scratch(ctx), gmc_formula_list);
    gmc_formula *store = formula_new(scratch(ctx), logic);
    if (logic->is_mcf)
        add_formula(list, store, *s);
    else
        add_lines(list, store, s);
    return list;
}

gmc_status gmc_formula_list_load(gmc_logic *logic, const char *path, gmc_formula_list **list) {
    CLEAR_RESULT(list);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, path);
    REQUIRE(ctx, list);
    const source *s = input_read_all(input_open(scratch(ctx), path), scratch(ctx));
    *list = gmc_formula_list_ref(read_list(logic, s));
    return END_CALL();
}

gmc_status gmc_formula_list_parse(gmc_logic *logic, const char *text, const char *source_name,
                                  gmc_formula_list **list) {
    CLEAR_RESULT(list);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, text);
    REQUIRE(ctx, list);
    const source *s = source_new(scratch(ctx), source_name, text, strlen(text));
    *list = gmc_formula_list_ref(read_list(logic, s));
    return END_CALL();
}

size_t gmc_formula_list_count(const gmc_formula_list *list) {
    return list ? list->formulas.count : 0;
}

gmc_formula *gmc_formula_list_at(const gmc_formula_list *list, size_t index) {
    return index < gmc_formula_list_count(list) ? list->formulas.at[index] : NULL;
}
