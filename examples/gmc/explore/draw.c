#include "explore/explore.h"

#include "explore/picture.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const command_option TO_OPTION = {"to", 0, "FORMAT", "dot (the default), svg or tikz",
                                         false};
static const command_option OUTPUT_OPTION = {"output", 'o', "FILE",
                                             "write here; .svg and .tex choose the format", false};
static const command_option MOST_OPTION = {"max-states", 0, "N", "draw at most N states (40)",
                                           false};
static const command_option PAIRS_OPTION = {"relation", 0, "R", "for bdd: this relation, not any",
                                            false};
static const command_option SIMPLIFY_OPTION = {"simplify", 0, NULL,
                                               "for formula: the optimised expression", false};

/* Where the formula holds; NULL without one. */
static gmc_set *marked_states(session *s) {
    gmc_formula *formula = optional_formula(s, 1);
    gmc_set *states = NULL;
    if (formula)
        must(s, gmc_evaluate(session_model(s), formula, &states));
    gmc_formula_unref(formula);
    return states;
}

static size_t most_states(session *s) {
    size_t most = count_option(s, "max-states", 0);
    if (!most && has_option(&s->arguments, "max-states"))
        refuse(s, "--max-states must be at least 1");
    return most;
}

static void draw_model(session *s, gmc_text **dot) {
    gmc_set *marked = marked_states(s), *around = states_at(s);
    must(s, gmc_draw_model(session_model(s), marked, around, most_states(s), dot));
    gmc_set_unref(marked);
    gmc_set_unref(around);
}

static void draw_explanation(session *s, gmc_text **dot) {
    gmc_formula *formula = optional_formula(s, 1);
    if (!formula == !has_option(&s->arguments, "spec"))
        refuse(s, "an explanation needs either a formula or --spec N");
    gmc_set *at = states_at(s);
    gmc_explanation *why;
    must(s, formula ? gmc_explain(session_model(s), formula, at, GMC_DETAIL_FORMULA, &why)
                    : gmc_explain_spec(session_model(s), chosen_spec(s), GMC_DETAIL_FORMULA, &why));
    must(s, gmc_draw_explanation(why, most_states(s), dot));
    gmc_explanation_unref(why);
    gmc_set_unref(at);
    gmc_formula_unref(formula);
}

static void draw_bdd(session *s, gmc_text **dot) {
    gmc_set *marked = marked_states(s), *named = states_at(s);
    if ((marked != NULL) + (named != NULL) + has_option(&s->arguments, "relation") > 1)
        refuse(s, "a BDD is of a formula, of the states of --at, or of --relation, not of several");
    session_model(s);
    gmc_expr *relation = relation_to_follow(s);
    must(s, marked || named ? gmc_draw_set_bdd(marked ? marked : named, dot)
                            : gmc_draw_relation_bdd(s->model, relation, dot));
    gmc_expr_unref(relation);
    gmc_set_unref(marked);
    gmc_set_unref(named);
}

static void draw_formula(session *s, gmc_text **dot) {
    const char *name = option_value(&s->arguments, "logic");
    s->logic = load_logic(s, name ? name : "km");
    gmc_formula *formula = required_formula(s, 0);
    gmc_expr *e, *simplified = NULL;
    must(s, gmc_formula_convert(formula, &e));
    if (has_option(&s->arguments, "simplify"))
        must(s, gmc_expr_simplify(e, &simplified));
    must(s, gmc_draw_expr(simplified ? simplified : e, dot));
    gmc_expr_unref(simplified);
    gmc_expr_unref(e);
    gmc_formula_unref(formula);
}

static void draw_logic(session *s, gmc_text **dot) {
    const char *name = operand_at(&s->arguments, 0), *option = option_value(&s->arguments, "logic");
    if (!name == !option || operand_at(&s->arguments, 1))
        refuse(s, "give one logic to draw: a shipped name or a table's path");
    s->logic = load_logic(s, name ? name : option);
    must(s, gmc_draw_logic(s->logic, dot));
}

typedef struct subject {
    const char *word;
    void (*draw)(session *s, gmc_text **dot);
    bool takes_model;
    const char *options; /* of those that not every subject takes */
} subject;

static const subject SUBJECTS[] = {
    {"model", draw_model, true, "at max-states"},
    {"explanation", draw_explanation, true, "at max-states spec"},
    {"bdd", draw_bdd, true, "at relation"},
    {"formula", draw_formula, false, "simplify"},
    {"logic", draw_logic, false, ""},
};

/* Takes the subject's word off the operands. Without one, it is a model. */
static const subject *take_subject(arguments *a) {
    argument *first = a->at;
    while (first->name)
        first++;
    for (const subject *c = SUBJECTS; c < SUBJECTS + sizeof SUBJECTS / sizeof *SUBJECTS; c++)
        if (strcmp(first->value, c->word) == 0) {
            memmove(first, first + 1, (size_t)(a->at + --a->count - first) * sizeof *first);
            return c;
        }
    return SUBJECTS;
}

static void check_usage(session *s, const subject *what) {
    static const char *const PARTICULAR[] = {"at", "max-states", "spec", "relation", "simplify"};
    for (size_t i = 0; i < sizeof PARTICULAR / sizeof *PARTICULAR; i++)
        if (has_option(&s->arguments, PARTICULAR[i]) && !strstr(what->options, PARTICULAR[i]))
            refuse(s, "'draw %s' takes no --%s", what->word, PARTICULAR[i]);
    if (what->takes_model && !operand_at(&s->arguments, 0))
        refuse(s, "'draw %s' needs a model's file", what->word);
    const char *format = option_value(&s->arguments, "format");
    if (format && (strcasecmp(format, "svg") == 0 || strcasecmp(format, "tikz") == 0))
        refuse(s, "--format is the model's; for the picture's, write --to %s", format);
}

typedef enum picture_format { AS_DOT, AS_SVG, AS_TIKZ } picture_format;

static picture_format format_of(session *s) {
    static const struct {
        const char *name;
        picture_format format;
    } NAMES[] = {
        {"dot", AS_DOT}, {"gv", AS_DOT}, {"svg", AS_SVG}, {"tikz", AS_TIKZ}, {"tex", AS_TIKZ}};
    const char *name = option_value(&s->arguments, "to"),
               *path = option_value(&s->arguments, "output");
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (!name)
        name = extension && !strchr(extension, '/') ? extension + 1 : "dot";
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (strcasecmp(name, NAMES[i].name) == 0)
            return NAMES[i].format;
    refuse(s, "a picture is written as dot, svg or tikz, not '%s'; --to says which", name);
}

static void write_picture(session *s, const char *dot, picture_format format) {
    char *laid_out = format == AS_DOT ? NULL : (format == AS_SVG ? svg_of : tikz_of)(s, dot);
    const char *picture = laid_out ? laid_out : dot, *path = option_value(&s->arguments, "output");
    if (path && strcmp(path, "-") != 0)
        must(s, gmc_save_file(s->ctx, path, picture, strlen(picture)));
    else
        fputs(picture, stdout);
    free(laid_out);
}

static exit_status run(session *s) {
    const subject *what = take_subject(&s->arguments);
    check_usage(s, what);
    picture_format format = format_of(s);
    gmc_text *dot;
    what->draw(s, &dot);
    write_picture(s, gmc_text_data(dot), format);
    gmc_text_unref(dot);
    return EXIT_HOLDS;
}

const command DRAW_COMMAND = {
    .name = "draw",
    .synopsis = "[model|explanation|bdd|formula|logic] OPERAND... [--to FORMAT] [OPTION...]",
    .summary = "draw a model, an explanation, a BDD, a formula or a logic",
    .description =
        "  gmc draw [model] MODEL [FORMULA]     the model; shaded where the formula holds\n"
        "  gmc draw explanation MODEL FORMULA   why it holds or fails; or --spec N\n"
        "  gmc draw bdd MODEL [FORMULA]         the BDD of a formula, of --at, or of a relation\n"
        "  gmc draw formula FORMULA             its neat expression, as pages and books\n"
        "  gmc draw logic LOGIC                 every rule, in the same way\n\n"
        "Of a large model, it draws the neighbourhood of the initial states or of --at.\n"
        "SVG and TikZ need Graphviz's dot on the PATH.\n\n"
        "Examples:\n"
        "  gmc draw four-states.json '<r>[s]~p' -o model.svg\n"
        "  gmc draw formula -l jm '[r]~p' --to tikz\n"
        "  gmc draw bdd lecture.json --relation step | dot -Tpdf > step.pdf",
    .min_operands = 1,
    .max_operands = 3,
    .options = (const command_option *const[]){&TO_OPTION, &OUTPUT_OPTION, &LOGIC_OPTION,
                                               &FILE_OPTION, &AT_OPTION, &MOST_OPTION, &SPEC_OPTION,
                                               &PAIRS_OPTION, &SIMPLIFY_OPTION, &FORMAT_OPTION,
                                               &ENGINE_OPTION, &IGNORE_CONDITIONS_OPTION, NULL},
    .run = run};
