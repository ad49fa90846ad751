/* The models, logics, formulas and states that a command line names. */
#include "session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool ends_with(const char *text, const char *end) {
    size_t size = strlen(text);
    return size >= strlen(end) && strcasecmp(text + size - strlen(end), end) == 0;
}

static bool is_dot(const char *path, const char *format) {
    if (format)
        return strcasecmp(format, "dot") == 0 || strcasecmp(format, "gv") == 0;
    return ends_with(path, ".dot") || ends_with(path, ".gv") || ends_with(path, ".dot.gz") ||
           ends_with(path, ".gv.gz");
}

gmc_model *session_model(session *s) {
    if (s->model)
        return s->model;
    const char *path = operand_at(&s->arguments, 0);
    const char *format = option_value(&s->arguments, "format");
    if (is_dot(path, format))
        s->model = read_dot(s, path);
    else
        must(s, gmc_model_load(s->ctx, path, format, &s->model));
    return s->model;
}

gmc_logic *load_logic(session *s, const char *name_or_path) {
    gmc_logic *logic;
    must(s, gmc_logic_load(s->ctx, name_or_path, &logic));
    return logic;
}

static bool takes_model(const session *s) {
    for (const command_option *const *o = s->arguments.command->options; *o; o++)
        if (*o == &FORMAT_OPTION)
            return true;
    return s->model != NULL;
}

gmc_logic *session_logic(session *s) {
    if (s->logic)
        return s->logic;
    const char *name = option_value(&s->arguments, "logic");
    if (!name)
        name = takes_model(s) ? gmc_model_default_logic(session_model(s)) : "km";
    s->logic = load_logic(s, name);
    return s->logic;
}

static gmc_formula *parse_formula(session *s, const char *text) {
    gmc_formula *formula;
    gmc_status status = gmc_formula_parse(session_logic(s), text, &formula);
    struct stat file;
    if (status == GMC_ERROR_INPUT && stat(text, &file) == 0 && S_ISREG(file.st_mode))
        refuse(s, "'%s' is a file, not a formula; put -f before a file of formulas", text);
    must(s, status);
    return formula;
}

/* One of the model's names needs no quotes, whatever its characters. */
gmc_expr *relation_to_follow(session *s) {
    const char *text = option_value(&s->arguments, "relation");
    if (!text)
        return NULL;
    gmc_expr *relation;
    size_t index;
    if (gmc_model_find_relation(s->model, text, &index) == GMC_OK) {
        must(s, gmc_expr_new_named(s->ctx, GMC_EXPR_RELATION, text, &relation));
        return relation;
    }
    const char *name = option_value(&s->arguments, "logic");
    s->logic = load_logic(s, name ? name : "pdl");
    must(s, gmc_logic_parse_relation(s->logic, text, &relation));
    return relation;
}

gmc_set *states_at(session *s) {
    size_t count = option_count(&s->arguments, "at");
    if (!count)
        return NULL;
    const char **names = option_values(&s->arguments, "at");
    gmc_set *states;
    must(s, gmc_set_new_named(session_model(s), names, count, &states));
    free(names);
    return states;
}

static void add_formula(formulas *f, gmc_formula *formula) {
    bool is_full = (f->count & (f->count - 1)) == 0; /* the room is a power of two */
    if (is_full) {
        gmc_formula **grown = allocate(2 * f->count, sizeof *grown);
        if (f->count)
            memcpy(grown, f->at, f->count * sizeof *grown);
        free(f->at);
        f->at = grown;
    }
    f->at[f->count++] = formula;
}

static void add_file(session *s, formulas *f, const argument *file) {
    gmc_logic *logic = session_logic(s);
    if (s->formula_file != file) {
        gmc_text_unref(s->formula_text);
        must(s, gmc_text_load(s->ctx, file->value, &s->formula_text));
        s->formula_file = file;
    }
    const char *name = strcmp(file->value, "-") == 0 ? "<stdin>" : file->value;
    gmc_formula_list *list;
    must(s, gmc_formula_list_parse(logic, gmc_text_data(s->formula_text), name, &list));
    for (size_t i = 0; i < gmc_formula_list_count(list); i++)
        add_formula(f, gmc_formula_ref(gmc_formula_list_at(list, i)));
    gmc_formula_list_unref(list);
}

formulas formulas_read(session *s, size_t first) {
    formulas f = {0};
    for (size_t i = 0, operand = 0; i < s->arguments.count; i++) {
        const argument *given = &s->arguments.at[i];
        stop_if_asked(s);
        if (given->name && strcmp(given->name, "file") == 0)
            add_file(s, &f, given);
        else if (!given->name && operand++ >= first)
            add_formula(&f, parse_formula(s, given->value));
    }
    return f;
}

void formulas_release(formulas *f) {
    for (size_t i = 0; i < f->count; i++)
        gmc_formula_unref(f->at[i]);
    free(f->at);
}
