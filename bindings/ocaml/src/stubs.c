/* One line for each function: how many OCaml arguments it has, its name, and its C arguments. */
#include "runtime.h"

// clang-format off
#define KIND(name, has_rules)                                                                      \
    static void unref_##name(void *pointer) { gmc_##name##_unref(pointer); }                       \
    const handle_kind ml_gmc_kind_of_##name = {unref_##name, has_rules};

KIND(context, false) KIND(explanation, true) KIND(expr, false) KIND(formula, true)
KIND(formula_list, true) KIND(iterator, false) KIND(logic, true) KIND(logic_builder, false)
KIND(model, false) KIND(model_builder, false) KIND(result, true) KIND(search, false)
KIND(set, false) KIND(symbolic, false)

#define TAKE1 (value a) { value v[ROOT_COUNT] = {a, U, U, U, U, U, U};
#define TAKE2 (value a, value b) { value v[ROOT_COUNT] = {a, b, U, U, U, U, U};
#define TAKE3 (value a, value b, value d) { value v[ROOT_COUNT] = {a, b, d, U, U, U, U};
#define TAKE4 (value a, value b, value d, value e) { value v[ROOT_COUNT] = {a, b, d, e, U, U, U};
#define TAKE5 (value a, value b, value d, value e, value f) {                                      \
    value v[ROOT_COUNT] = {a, b, d, e, f, U, U};
#define U Val_unit

#define STUB(n, name, work, result)                                                                \
    value ml_gmc_##name TAKE##n                                                                    \
        CAMLparamN(v, ROOT_COUNT);                                                                 \
        call c;                                                                                    \
        ml_gmc_begin(&c, v);                                                                       \
        work;                                                                                      \
        v[ROOT_RESULT] = result;                                                                   \
        CAMLreturn(ml_gmc_end(&c));                                                                \
    }

/* Calls that give a status, and through their last parameter nothing, a value, a handle or text. */
#define DO(n, name, ...) STUB(n, name, ml_gmc_require(&c, gmc_##name(__VA_ARGS__)), Val_unit)
#define OUT(n, name, type, result, ...)                                                            \
    STUB(n, name, type out = 0; ml_gmc_require(&c, gmc_##name(__VA_ARGS__, &out)), result)
#define NEW(n, name, kind, ...)                                                                    \
    OUT(n, name, gmc_##kind *, ml_gmc_wrap(&c, &ml_gmc_kind_of_##kind, out), __VA_ARGS__)
#define TEXT(n, name, ...) OUT(n, name, gmc_text *, ml_gmc_text(out), __VA_ARGS__)
#define COUNT(n, name, ...) OUT(n, name, size_t, Val_long(out), __VA_ARGS__)
#define TERM(n, name, ...) OUT(n, name, gmc_term, caml_copy_int64((int64_t)out), __VA_ARGS__)

/* Calls on a file, which may be a pipe that another thread has yet to fill or empty. */
#define ON_FILE(work)                                                                              \
    void *owner = H(0);                                                                            \
    const char *path = S(1), *format = OPTIONAL_S(2);                                              \
    (void)format;                                                                                  \
    ml_gmc_unlock(&c);                                                                             \
    ml_gmc_require(&c, work)
#define LOAD(n, kind, ...)                                                                         \
    STUB(n, kind##_load, gmc_##kind *out = NULL; ON_FILE(gmc_##kind##_load(__VA_ARGS__, &out)),    \
         ml_gmc_wrap(&c, &ml_gmc_kind_of_##kind, out))

/* Calls that cannot fail. SIZE_MAX, for none, becomes -1. */
#define GET(n, name, convert, ...) STUB(n, name, (void)0, convert(gmc_##name(__VA_ARGS__)))
#define BORROW(n, name, kind, ...)                                                                 \
    STUB(n, name, (void)0,                                                                         \
         ml_gmc_wrap(&c, &ml_gmc_kind_of_##kind, gmc_##kind##_ref(gmc_##name(__VA_ARGS__))))
#define NAME(n, name, ...) GET(n, name, ml_gmc_optional_string, __VA_ARGS__)

#define H(i) ml_gmc_handle(&c, i)
#define OPTIONAL_H(i) (Is_some(v[i]) ? ml_gmc_pointer(Some_val(v[i])) : NULL)
#define HANDLES(i) ml_gmc_handles(&c, v[i]), Wosize_val(v[i])
#define S(i) ml_gmc_string(&c, v[i])
#define OPTIONAL_S(i) (Is_some(v[i]) ? ml_gmc_string(&c, Some_val(v[i])) : NULL)
#define STRINGS(i) ml_gmc_strings(&c, v[i]), Wosize_val(v[i])
#define ENUM(i) Int_val(v[i])
#define SIZE(i) ((size_t)ml_gmc_integer(&c, v[i], 0, Max_long))
#define U32(i) ((uint32_t)ml_gmc_integer(&c, v[i], 0, UINT32_MAX))
#define I32(i) ((int32_t)ml_gmc_integer(&c, v[i], INT32_MIN, INT32_MAX))
#define T(i) ((gmc_term)Int64_val(v[i]))
#define DATA(i) Caml_ba_data_val(v[i])
#define LENGTH(i) ((size_t)Caml_ba_array_val(v[i])->dim[0])
#define ARRAY(i) DATA(i), LENGTH(i)

value ml_gmc_version(value unit) { (void)unit; return caml_copy_string(gmc_version()); }
value ml_gmc_shipped_logic_name(value index) {
    return ml_gmc_optional_string(gmc_shipped_logic_name((size_t)Long_val(index)));
}

STUB(1, context_of, (void)0,
     ml_gmc_wrap(&c, &ml_gmc_kind_of_context, gmc_context_ref(gmc_guard_context(c.guard))))
STUB(1, context_clear_interrupt, gmc_context_clear_interrupt(H(0)), Val_unit)
STUB(1, warnings_clear, gmc_warnings_clear(H(0)), Val_unit)
DO(3, context_set_option, H(0), S(1), OPTIONAL_S(2))
GET(1, context_memory, Val_long, H(0))
NAME(2, warning_message, H(0), SIZE(1))

NEW(3, expr_new_named, expr, H(0), ENUM(1), S(2))
NEW(2, expr_new_number, expr, H(0), U32(1))
NEW(3, expr_new, expr, H(0), ENUM(1), HANDLES(2))
NEW(4, expr_parse_with, expr, H(0), S(1), ml_gmc_strings(&c, v[2]), HANDLES(3))
NEW(1, expr_simplify, expr, H(0))
TEXT(1, expr_print, H(0))
GET(1, expr_get_kind, Val_int, H(0))
NAME(1, expr_name, H(0))
GET(1, expr_number, Val_long, H(0))
GET(1, expr_operand_count, Val_long, H(0))
BORROW(2, expr_operand, expr, H(0), SIZE(1))

LOAD(2, logic, owner, path)
NEW(3, logic_parse, logic, H(0), S(1), OPTIONAL_S(2))
GET(1, logic_name, caml_copy_string, H(0))
TEXT(1, logic_text, H(0))
NAME(2, logic_rule_name, H(0), SIZE(1))
GET(2, logic_find_rule, Val_long, H(0), S(1))
NAME(3, logic_rule_parameter_name, H(0), SIZE(1), SIZE(2))
GET(3, logic_rule_parameter_kind, Val_int, H(0), SIZE(1), SIZE(2))
NAME(3, logic_rule_notation, H(0), SIZE(1), SIZE(2))
NAME(2, logic_condition_text, H(0), SIZE(1))
NEW(3, logic_apply, expr, H(0), S(1), HANDLES(2))
NEW(2, logic_parse_relation, expr, H(0), S(1))
NEW(2, logic_builder_new, logic_builder, H(0), OPTIONAL_S(1))
DO(2, logic_builder_extend, H(0), H(1))
DO(2, logic_builder_add_table, H(0), S(1), NULL)
DO(3, logic_builder_add_rule, H(0), S(1), ml_gmc_on_rule, (void *)Long_val(v[2]), NULL)
DO(5, logic_builder_add_notation, H(0), S(1), S(2), I32(3), Bool_val(v[4]))
NEW(1, logic_builder_finish, logic, H(0))

NEW(2, formula_parse, formula, H(0), S(1))
NEW(3, formula_new_named, formula, H(0), ENUM(1), S(2))
NEW(2, formula_new_number, formula, H(0), U32(1))
NEW(2, formula_new_group, formula, H(0), HANDLES(1))
NEW(3, formula_new, formula, H(0), S(1), HANDLES(2))
BORROW(1, formula_logic, logic, H(0))
GET(1, formula_get_kind, Val_int, H(0))
NAME(1, formula_name, H(0))
GET(1, formula_number, Val_long, H(0))
GET(1, formula_operand_count, Val_long, H(0))
NEW(2, formula_operand, formula, H(0), SIZE(1))
TEXT(1, formula_print, H(0))
NEW(1, formula_convert, expr, H(0))
LOAD(2, formula_list, owner, path)
GET(1, formula_list_count, Val_long, H(0))
BORROW(2, formula_list_at, formula, H(0), SIZE(1))

NEW(1, model_builder_new, model_builder, H(0))
STUB(2, model_builder_add_numbered,
     ml_gmc_require(&c, gmc_model_builder_add_states(H(0), NULL, SIZE(1))), Val_unit)
DO(2, model_builder_add_states, H(0), STRINGS(1))
DO(2, model_builder_add_auxiliary, H(0), STRINGS(1))
DO(3, model_builder_find, H(0), STRINGS(1), DATA(2))
DO(2, model_builder_add_initial, H(0), ARRAY(1))
DO(3, model_builder_add_letter, H(0), S(1), ARRAY(2))
DO(5, model_builder_add_tuples, H(0), S(1), U32(2), DATA(3), SIZE(4))
DO(3, model_builder_close, H(0), S(1), U32(2))
DO(4, model_builder_add_classes, H(0), S(1), DATA(2), ARRAY(3))
NEW(1, model_builder_finish, model, H(0))

LOAD(3, model, owner, path, format)
NEW(4, model_parse, model, H(0), S(1), caml_string_length(v[1]), OPTIONAL_S(2), OPTIONAL_S(3))
TEXT(1, model_to_json, H(0))
STUB(2, model_save_json, ON_FILE(gmc_model_save_json(owner, path)), Val_unit)
GET(1, model_is_symbolic, Val_bool, H(0))
GET(1, model_default_logic, caml_copy_string, H(0))
NAME(2, model_letter_name, H(0), SIZE(1))
NAME(2, model_relation_name, H(0), SIZE(1))
NEW(1, model_enumerate, model, H(0))

GET(1, model_element_count, Val_long, H(0))
TEXT(2, model_element_names, H(0), ARRAY(1))
COUNT(2, model_find_letter, H(0), S(1))
COUNT(3, model_letter_elements, H(0), SIZE(1), 0, ARRAY(2))
GET(1, model_edge_count, Val_long, H(0))
COUNT(3, model_edges, H(0), 0, DATA(1), SIZE(2))
COUNT(2, model_find_relation, H(0), S(1))
GET(2, model_relation_arity, Val_long, H(0), SIZE(1))
GET(2, model_relation_closure, Val_long, H(0), SIZE(1))
GET(2, model_relation_is_classes, Val_bool, H(0), SIZE(1))
GET(2, model_tuple_count, Val_long, H(0), SIZE(1))
COUNT(4, model_tuples, H(0), SIZE(1), 0, DATA(2), SIZE(3))
COUNT(3, model_classes, H(0), SIZE(1), 0, ARRAY(2))

NEW(1, set_new_all, set, H(0))
NEW(1, set_new_initial, set, H(0))
NEW(2, set_new_named, set, H(0), STRINGS(1))
NEW(2, set_new_indexed, set, H(0), ARRAY(1))
BORROW(1, set_model, model, H(0))
GET(1, set_is_empty, Val_bool, H(0))
OUT(2, set_contains, bool, Val_bool(out), H(0), S(1))
OUT(2, set_is_subset, bool, Val_bool(out), H(0), H(1))
TEXT(1, set_count, H(0))
COUNT(3, set_indices, H(0), U32(1), ARRAY(2))
NEW(2, set_union, set, H(0), H(1))
NEW(2, set_intersection, set, H(0), H(1))
NEW(2, set_difference, set, H(0), H(1))
NEW(1, set_complement, set, H(0))
NEW(2, set_image, set, H(0), OPTIONAL_H(1))
NEW(2, set_preimage, set, H(0), OPTIONAL_H(1))
NEW(2, set_reach, set, H(0), OPTIONAL_H(1))
NEW(1, iterator_new, iterator, H(0))
OUT(1, iterator_next, const char *, ml_gmc_optional_string(out), H(0))

NEW(3, check, result, H(0), H(1), OPTIONAL_H(2))
NEW(2, evaluate, set, H(0), H(1))
NEW(2, evaluate_expr, set, H(0), H(1))
DO(2, check_conditions, H(0), H(1))
GET(1, result_holds, Val_bool, H(0))
GET(1, result_judged_only_fair, Val_bool, H(0))
NEW(1, result_judged, set, H(0))
NEW(1, result_failing, set, H(0))
NEW(1, result_states, set, H(0))
NAME(1, result_value, H(0))
NAME(2, spec_kind, H(0), SIZE(1))
NAME(2, spec_text, H(0), SIZE(1))
NEW(2, spec_formula, formula, H(0), SIZE(1))
NEW(2, spec_check, result, H(0), SIZE(1))

NEW(4, explain, explanation, H(0), H(1), OPTIONAL_H(2), ENUM(3))
NEW(3, explain_spec, explanation, H(0), SIZE(1), ENUM(2))
GET(1, explanation_holds, Val_bool, H(0))
GET(1, explanation_trace, Val_long, H(0))
TEXT(3, explanation_print, H(0), SIZE(1), SIZE(2))
TEXT(2, explanation_json, H(0), SIZE(1))
DO(3, explanation_open, H(0), SIZE(1), SIZE(2))
GET(2, explanation_kind, Val_int, H(0), SIZE(1))
GET(2, explanation_flags, Val_int, H(0), SIZE(1))
NAME(2, explanation_text, H(0), SIZE(1))
STUB(2, explanation_expr, gmc_expr *e = gmc_expr_ref(gmc_explanation_expr(H(0), SIZE(1))),
     e ? caml_alloc_some(ml_gmc_wrap(&c, &ml_gmc_kind_of_expr, e)) : Val_none)
GET(2, explanation_child_count, Val_long, H(0), SIZE(1))
GET(3, explanation_child, Val_long, H(0), SIZE(1), SIZE(2))
GET(2, explanation_same_as, Val_long, H(0), SIZE(1))
GET(2, explanation_step_count, Val_long, H(0), SIZE(1))
GET(2, explanation_loop, Val_long, H(0), SIZE(1))
TEXT(3, explanation_state, H(0), SIZE(1), SIZE(2))
TEXT(3, explanation_relation, H(0), SIZE(1), SIZE(2))

NEW(2, valid, search, H(0), H(1))
NEW(3, refute, search, H(0), I32(1), I32(2))
NEW(4, compare, search, H(0), H(1), I32(2), I32(3))
BORROW(1, search_model, model, H(0))
NAME(1, search_state, H(0))

TEXT(4, draw_model, H(0), OPTIONAL_H(1), OPTIONAL_H(2), SIZE(3))
TEXT(1, draw_expr, H(0))
TEXT(1, draw_logic, H(0))
TEXT(2, draw_explanation, H(0), SIZE(1))
TEXT(1, draw_set_bdd, H(0))
TEXT(2, draw_relation_bdd, H(0), OPTIONAL_H(1))

NEW(1, symbolic_new, symbolic, H(0))
TERM(3, symbolic_add_boolean, H(0), S(1), ENUM(2))
TERM(5, symbolic_add_range, H(0), S(1), ENUM(2), Long_val(v[3]), Long_val(v[4]))
TERM(4, symbolic_add_enumeration, H(0), S(1), ENUM(2), ARRAY(3))
TERM(5, symbolic_add_word, H(0), S(1), ENUM(2), U32(3), Bool_val(v[4]))
TERM(2, term_boolean, H(0), Bool_val(v[1]))
TERM(2, term_integer, H(0), Long_val(v[1]))
TERM(2, term_symbol, H(0), S(1))
TERM(4, term_word, H(0), U32(1), Bool_val(v[2]), T(3))
TERM(3, term_apply, H(0), ENUM(1), ARRAY(2))
DO(2, symbolic_add_domain, H(0), T(1))
DO(2, symbolic_add_initial, H(0), T(1))
DO(3, symbolic_add_letter, H(0), S(1), T(2))
DO(3, symbolic_add_constraint, H(0), S(1), T(2))
DO(4, symbolic_add_alternative, H(0), S(1), T(2), ARRAY(3))
DO(3, symbolic_add_observer, H(0), S(1), ARRAY(2))
DO(2, symbolic_add_justice, H(0), T(1))
DO(3, symbolic_add_compassion, H(0), T(1), T(2))
DO(1, symbolic_keep_reachable, H(0))
NEW(1, symbolic_finish, model, H(0))
// clang-format on
