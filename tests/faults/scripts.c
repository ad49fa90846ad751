#include "faults/releasers.h"
#include "faults/scenario.h"

#define SAMPLE(name) SOURCE_ROOT "/tests/fuzz/samples/" name

static void note_set(run *r, gmc_set *set) {
    gmc_text *count = NULL;
    gmc_iterator *iterator = NULL;
    const char *name = NULL;
    STEP(r, gmc_set_count(set, &count));
    STEP(r, gmc_iterator_new(set, &iterator));
    STEP(r, gmc_iterator_next(iterator, &name));
    note(r, gmc_text_data(count));
    /* Which state of a symbolic model comes first depends on the order of its variables. */
    note(r, gmc_model_is_symbolic(gmc_set_model(set)) ? NULL : name);
    gmc_iterator_unref(iterator);
    gmc_text_unref(count);
}

static void note_result(run *r, gmc_result *result) {
    note(r, gmc_result_holds(result) ? "holds" : "fails");
    note(r, gmc_result_value(result));
}

static void check(run *r, gmc_model *model, gmc_logic *logic, const char *text) {
    MAKE(r, gmc_formula, formula, gmc_formula_parse(logic, text, &formula));
    MAKE(r, gmc_result, result, gmc_check(model, formula, NULL, &result));
    MAKE(r, gmc_set, states, gmc_result_states(result, &states));
    note_result(r, result);
    note_set(r, states);
}

static void tables_and_formulas(run *r) {
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, SAMPLE("table/core.logic"), &logic));
    MAKE(r, gmc_formula, formula,
         gmc_formula_parse(logic, "[!p] twice(<(p & q)? ; r>q) <-> two q", &formula));
    MAKE(r, gmc_formula, operand, gmc_formula_operand(formula, 0, &operand));
    MAKE(r, gmc_formula, built,
         gmc_formula_new(logic, "and", (gmc_formula *[]){operand, formula}, 2, &built));
    MAKE(r, gmc_text, text, gmc_formula_print(built, &text));
    MAKE(r, gmc_expr, e, gmc_formula_convert(built, &e));
    MAKE(r, gmc_expr, simplified, gmc_expr_simplify(e, &simplified));
    MAKE(r, gmc_text, printed, gmc_expr_print(simplified, &printed));
    MAKE(r, gmc_formula, bad, gmc_formula_parse(logic, "mu X. <r>X & ~X", &bad));
    gmc_expr *none = NULL;
    EXPECT(r, GMC_ERROR_INPUT, gmc_formula_convert(bad, &none));
    note(r, gmc_error_report(r->ctx));
    note(r, gmc_text_data(text));
    note(r, gmc_text_data(printed));
}

static gmc_status twice_removed(void *, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                                gmc_expr **result) {
    return gmc_expr_parse_with(gmc_logic_context(logic), "FP[any ; any]{a}", (const char *[]){"a"},
                               arguments, count, result);
}

static void callbacks(run *r) {
    MAKE(r, gmc_logic, parent, gmc_logic_load(r->ctx, "prop", &parent));
    MAKE(r, gmc_logic_builder, builder, gmc_logic_builder_new(r->ctx, "far", &builder));
    STEP(r, gmc_logic_builder_extend(builder, parent));
    STEP(r, gmc_logic_builder_add_rule(builder, "far(a)", twice_removed, NULL, NULL));
    STEP(r, gmc_logic_builder_add_notation(builder, "far", "@ _", 90, false));
    STEP(r, gmc_logic_builder_add_table(builder, "near(a) := !far(a)", NULL));
    MAKE(r, gmc_logic, logic, gmc_logic_builder_finish(builder, &logic));
    MAKE(r, gmc_model, model,
         gmc_model_load(r->ctx, SOURCE_ROOT "/examples/models/four-states.json", NULL, &model));
    check(r, model, logic, "@p & near(q)");
}

static void listed_models(run *r) {
    MAKE(r, gmc_model_builder, builder, gmc_model_builder_new(r->ctx, &builder));
    STEP(r, gmc_model_builder_add_states(builder, NULL, 5));
    STEP(r, gmc_model_builder_add_letter(builder, "p", (uint32_t[]){4, 2}, 2));
    STEP(r, gmc_model_builder_add_pairs(builder, "le", (uint32_t[]){3, 4, 0, 1, 1, 2}, 3));
    STEP(r, gmc_model_builder_close(builder, "le", GMC_CLOSE_REFLEXIVE | GMC_CLOSE_TRANSITIVE));
    MAKE(r, gmc_model, built, gmc_model_builder_finish(builder, &built));
    MAKE(r, gmc_text, json, gmc_model_to_json(built, &json));
    MAKE(r, gmc_model, model,
         gmc_model_parse(r->ctx, gmc_text_data(json), gmc_text_size(json), NULL, "json", &model));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, "jm", &logic));
    check(r, model, logic, "p | ~p");
    MAKE(r, gmc_set, start, gmc_set_new_named(model, (const char *[]){"1"}, 1, &start));
    MAKE(r, gmc_set, reached, gmc_set_reach(start, NULL, &reached));
    MAKE(r, gmc_set, rest, gmc_set_complement(reached, &rest));
    note_set(r, rest);
}

static void files(run *r) {
    static const char LATE_STATES[] =
        "{\"letters\": {\"p\": [\"b\\u00e9\"]}, \"states\": [\"bé\"]}";
    MAKE(r, gmc_model, small,
         gmc_model_parse(r->ctx, LATE_STATES, strlen(LATE_STATES), NULL, NULL, &small));
    STEP(r, gmc_model_save_json(small, "/dev/null"));
    MAKE(r, gmc_model, packed,
         gmc_model_load(r->ctx, SOURCE_ROOT "/tests/faults/everything.json.gz", NULL, &packed));
    MAKE(r, gmc_text, json, gmc_model_to_json(packed, &json));
    note(r, gmc_text_data(json));
}

static void whole_core(run *r, const char *engine) {
    STEP(r, gmc_context_set_option(r->ctx, "engine", engine));
    MAKE(r, gmc_model, model, gmc_model_load(r->ctx, SAMPLE("json/everything.json"), NULL, &model));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, SAMPLE("table/core.logic"), &logic));
    check(r, model, logic, "nu X. mu Y. (p & <r>X) | [s]Y & <k>Y");
    check(r, model, logic, "[!p | q] (two q | fuse(p, q)) & ~down(i, <r ; s*>i)");
    check(r, model, logic, "mu X. p | clique(X) | twice(X)");
}

static void explicit_engine(run *r) {
    whole_core(r, "explicit");
}

static void local_engine(run *r) {
    whole_core(r, "local");
}

static void bdd_engine(run *r) {
    whole_core(r, "bdd");
}

/* Long enough for the engine to build an index and to flood. */
static void closures_and_paths(run *r) {
    enum { STATES = 90 };
    MAKE(r, gmc_model_builder, builder, gmc_model_builder_new(r->ctx, &builder));
    uint32_t pairs[STATES][2];
    for (uint32_t x = 0; x < STATES; x++) {
        pairs[x][0] = x;
        pairs[x][1] = x + 1 < STATES ? x + 1 : x - 1;
    }
    STEP(r, gmc_model_builder_add_states(builder, NULL, STATES));
    STEP(r, gmc_model_builder_add_pairs(builder, "r", pairs[0], STATES));
    STEP(r, gmc_model_builder_add_letter(builder, "p", (uint32_t[]){STATES - 1}, 1));
    MAKE(r, gmc_model, model, gmc_model_builder_finish(builder, &model));
    MAKE(r, gmc_logic, pdl, gmc_logic_load(r->ctx, "pdl", &pdl));
    MAKE(r, gmc_logic, ltl, gmc_logic_load(r->ctx, "ltl", &ltl));
    check(r, model, pdl, "<r* & r^>true & <r* & diversity>p");
    check(r, model, ltl, "G(p -> X X p) & F(p & Y ~p) -> X p U p");
}

static void transition_systems(run *r) {
    MAKE(r, gmc_model, model, gmc_model_load(r->ctx, SAMPLE("aut/labels.aut"), NULL, &model));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, "mu", &logic));
    MAKE(r, gmc_formula_list, list,
         gmc_formula_list_load(logic, SAMPLE("mcf/response.mcf"), &list));
    MAKE(r, gmc_result, result, gmc_check(model, gmc_formula_list_at(list, 0), NULL, &result));
    note_result(r, result);
}

static void symbolic_models(run *r) {
    gmc_term x = 0;
    gmc_term one = 0;
    gmc_term t[3] = {0};
    MAKE(r, gmc_symbolic, builder, gmc_symbolic_new(r->ctx, &builder));
    STEP(r, gmc_symbolic_add_range(builder, "x", GMC_VARIABLE_STATE, 0, 10, &x));
    STEP(r, gmc_term_integer(builder, 1, &one));
    STEP(r, gmc_term_apply(builder, GMC_TERM_NEXT, &x, 1, &t[0]));
    STEP(r, gmc_term_apply(builder, GMC_TERM_ADD, (gmc_term[]){x, one}, 2, &t[1]));
    STEP(r, gmc_term_apply(builder, GMC_TERM_EQUAL, t, 2, &t[2]));
    STEP(r, gmc_symbolic_add_constraint(builder, "step", t[2]));
    STEP(r, gmc_term_apply(builder, GMC_TERM_EQUAL, (gmc_term[]){x, one}, 2, &t[2]));
    STEP(r, gmc_symbolic_add_letter(builder, "low", t[2]));
    STEP(r, gmc_symbolic_add_observer(builder, "blind", NULL, 0));
    MAKE(r, gmc_model, model, gmc_symbolic_finish(builder, &model));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, "pdl", &logic));
    MAKE(r, gmc_set, early, gmc_set_new_named(model, (const char *[]){"x = 7"}, 1, &early));
    check(r, model, logic, "<step^*>low & <blind & diversity>low");
    /* A set made before a failure outlives the BDDs that the failure took. */
    MAKE(r, gmc_set, later, gmc_set_image(early, NULL, &later));
    note_set(r, later);
    STEP(r, gmc_context_set_option(r->ctx, "engine", "explicit"));
    check(r, model, logic, "[step]~low");
}

static gmc_model *specifications(run *r, const char *path) {
    MAKE(r, gmc_model, model, gmc_model_load(r->ctx, path, NULL, &model));
    for (size_t i = 0; i < gmc_spec_count(model); i++) {
        MAKE(r, gmc_result, result, gmc_spec_check(model, i, &result));
        note_result(r, result);
    }
    return model;
}

static void smv(run *r) {
    gmc_model *model = specifications(r, SAMPLE("smv/processes.smv"));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, "ctl", &logic));
    check(r, model, logic, "EF \"turn + 1 = 2\"");
}

static void smcdel(run *r) {
    specifications(r, SAMPLE("smcdel/children.smcdel.txt"));
}

static void explanations(run *r) {
    MAKE(r, gmc_model, model, gmc_model_load(r->ctx, SAMPLE("json/everything.json"), NULL, &model));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, SAMPLE("table/core.logic"), &logic));
    MAKE(r, gmc_formula, formula,
         gmc_formula_parse(logic, "[r*]~q | (nu X. <r>X & ~two p)", &formula));
    MAKE(r, gmc_explanation, why, gmc_explain(model, formula, NULL, GMC_DETAIL_NEAT, &why));
    MAKE(r, gmc_text, text, gmc_explanation_print(why, 0, 20, &text));
    MAKE(r, gmc_text, json, gmc_explanation_json(why, 0, &json));
    MAKE(r, gmc_text, picture, gmc_draw_explanation(why, 20, &picture));
    note(r, gmc_text_data(text));
}

static void traces(run *r) {
    MAKE(r, gmc_model, model, gmc_model_load(r->ctx, SAMPLE("smv/processes.smv"), NULL, &model));
    for (size_t i = 0; i < 3; i++) {
        MAKE(r, gmc_explanation, why, gmc_explain_spec(model, i, GMC_DETAIL_FORMULA, &why));
        MAKE(r, gmc_text, text, gmc_explanation_print(why, 0, 20, &text));
        note(r, gmc_explanation_holds(why) ? "holds" : "fails");
    }
}

static void pictures(run *r) {
    MAKE(r, gmc_model, model, gmc_model_load(r->ctx, SAMPLE("json/everything.json"), NULL, &model));
    MAKE(r, gmc_logic, logic, gmc_logic_load(r->ctx, "prop", &logic));
    MAKE(r, gmc_set, set, gmc_set_new_initial(model, &set));
    MAKE(r, gmc_text, of_model, gmc_draw_model(model, set, NULL, 20, &of_model));
    MAKE(r, gmc_text, of_logic, gmc_draw_logic(logic, &of_logic));
    MAKE(r, gmc_text, of_set, gmc_draw_set_bdd(set, &of_set));
    MAKE(r, gmc_text, of_relation, gmc_draw_relation_bdd(model, NULL, &of_relation));
    note(r, gmc_text_data(of_model));
    note(r, gmc_text_data(of_set));
}

static void searches(run *r) {
    MAKE(r, gmc_logic, jm, gmc_logic_load(r->ctx, "jm", &jm));
    MAKE(r, gmc_logic, km, gmc_logic_load(r->ctx, "km", &km));
    MAKE(r, gmc_formula, first, gmc_formula_parse(jm, "p | ~p", &first));
    MAKE(r, gmc_formula, second, gmc_formula_parse(km, "p | ~p", &second));
    MAKE(r, gmc_search, refuted, gmc_refute(first, 3, 0, &refuted));
    MAKE(r, gmc_search, compared, gmc_compare(first, second, 3, 0, &compared));
    MAKE(r, gmc_search, invalid, gmc_valid(gmc_search_model(refuted), first, &invalid));
    note(r, gmc_search_state(refuted));
    note(r, gmc_search_state(compared));
    note(r, gmc_search_state(invalid));
}

#define SCENARIO(script) {#script, script}

const scenario SCENARIOS[] = {
    SCENARIO(tables_and_formulas),
    SCENARIO(callbacks),
    SCENARIO(listed_models),
    SCENARIO(files),
    SCENARIO(explicit_engine),
    SCENARIO(local_engine),
    SCENARIO(bdd_engine),
    SCENARIO(closures_and_paths),
    SCENARIO(transition_systems),
    SCENARIO(symbolic_models),
    SCENARIO(smv),
    SCENARIO(smcdel),
    SCENARIO(explanations),
    SCENARIO(traces),
    SCENARIO(pictures),
    SCENARIO(searches),
};
const size_t SCENARIO_COUNT = sizeof SCENARIOS / sizeof *SCENARIOS;
