(* The C API, as stubs.c offers it. Handles are not told apart here: gmc.mli does that. *)

type pointer

(* runtime.h has the order of the fields. The rules are those that the handle may call. *)
type handle = {
  pointer : pointer;
  progress : (string -> int -> int -> bool) ref;
  rules : (int * (handle -> handle array -> handle)) list;
}

type indices = (int32, Bigarray.int32_elt, Bigarray.c_layout) Bigarray.Array1.t
type terms = (int64, Bigarray.int64_elt, Bigarray.c_layout) Bigarray.Array1.t

external version : unit -> string = "ml_gmc_version"
external shipped_logic_name : int -> string option = "ml_gmc_shipped_logic_name"
external context_new : (string -> int -> int -> bool) ref -> handle = "ml_gmc_context_new"
external context_interrupt : handle -> unit = "ml_gmc_context_interrupt"
external context_of : handle -> handle = "ml_gmc_context_of"
external context_clear_interrupt : handle -> unit = "ml_gmc_context_clear_interrupt"
external warnings_clear : handle -> unit = "ml_gmc_warnings_clear"
external model_builder_add_numbered : handle -> int -> unit = "ml_gmc_model_builder_add_numbered"
external context_set_option : handle -> string -> string option -> unit
  = "ml_gmc_context_set_option"
external context_memory : handle -> int = "ml_gmc_context_memory"
external warning_message : handle -> int -> string option = "ml_gmc_warning_message"

external expr_new_named : handle -> int -> string -> handle = "ml_gmc_expr_new_named"
external expr_new_number : handle -> int -> handle = "ml_gmc_expr_new_number"
external expr_new : handle -> int -> handle array -> handle = "ml_gmc_expr_new"
external expr_parse_with : handle -> string -> string array -> handle array -> handle
  = "ml_gmc_expr_parse_with"
external expr_simplify : handle -> handle = "ml_gmc_expr_simplify"
external expr_print : handle -> string = "ml_gmc_expr_print"
external expr_get_kind : handle -> int = "ml_gmc_expr_get_kind"
external expr_name : handle -> string option = "ml_gmc_expr_name"
external expr_number : handle -> int = "ml_gmc_expr_number"
external expr_operand_count : handle -> int = "ml_gmc_expr_operand_count"
external expr_operand : handle -> int -> handle = "ml_gmc_expr_operand"

external logic_load : handle -> string -> handle = "ml_gmc_logic_load"
external logic_parse : handle -> string -> string option -> handle = "ml_gmc_logic_parse"
external logic_name : handle -> string = "ml_gmc_logic_name"
external logic_text : handle -> string = "ml_gmc_logic_text"
external logic_rule_name : handle -> int -> string option = "ml_gmc_logic_rule_name"
external logic_find_rule : handle -> string -> int = "ml_gmc_logic_find_rule"
external logic_rule_parameter_name : handle -> int -> int -> string option
  = "ml_gmc_logic_rule_parameter_name"
external logic_rule_parameter_kind : handle -> int -> int -> 'kind
  = "ml_gmc_logic_rule_parameter_kind"
external logic_rule_notation : handle -> int -> int -> string option = "ml_gmc_logic_rule_notation"
external logic_condition_text : handle -> int -> string option = "ml_gmc_logic_condition_text"
external logic_apply : handle -> string -> handle array -> handle = "ml_gmc_logic_apply"
external logic_parse_relation : handle -> string -> handle = "ml_gmc_logic_parse_relation"
external logic_builder_new : handle -> string option -> handle = "ml_gmc_logic_builder_new"
external logic_builder_extend : handle -> handle -> unit = "ml_gmc_logic_builder_extend"
external logic_builder_add_table : handle -> string -> unit = "ml_gmc_logic_builder_add_table"
external logic_builder_add_rule : handle -> string -> int -> unit = "ml_gmc_logic_builder_add_rule"
external logic_builder_add_notation : handle -> string -> string -> int -> bool -> unit
  = "ml_gmc_logic_builder_add_notation"
external logic_builder_finish : handle -> handle = "ml_gmc_logic_builder_finish"

external formula_parse : handle -> string -> handle = "ml_gmc_formula_parse"
external formula_new_named : handle -> int -> string -> handle = "ml_gmc_formula_new_named"
external formula_new_number : handle -> int -> handle = "ml_gmc_formula_new_number"
external formula_new_group : handle -> handle array -> handle = "ml_gmc_formula_new_group"
external formula_new : handle -> string -> handle array -> handle = "ml_gmc_formula_new"
external formula_logic : handle -> handle = "ml_gmc_formula_logic"
external formula_get_kind : handle -> 'kind = "ml_gmc_formula_get_kind"
external formula_name : handle -> string option = "ml_gmc_formula_name"
external formula_number : handle -> int = "ml_gmc_formula_number"
external formula_operand_count : handle -> int = "ml_gmc_formula_operand_count"
external formula_operand : handle -> int -> handle = "ml_gmc_formula_operand"
external formula_print : handle -> string = "ml_gmc_formula_print"
external formula_convert : handle -> handle = "ml_gmc_formula_convert"
external formula_list_load : handle -> string -> handle = "ml_gmc_formula_list_load"
external formula_list_count : handle -> int = "ml_gmc_formula_list_count"
external formula_list_at : handle -> int -> handle = "ml_gmc_formula_list_at"

external model_builder_new : handle -> handle = "ml_gmc_model_builder_new"
external model_builder_add_states : handle -> string array -> unit
  = "ml_gmc_model_builder_add_states"
external model_builder_add_auxiliary : handle -> string array -> unit
  = "ml_gmc_model_builder_add_auxiliary"
external model_builder_find : handle -> string array -> indices -> unit
  = "ml_gmc_model_builder_find"
external model_builder_add_initial : handle -> indices -> unit = "ml_gmc_model_builder_add_initial"
external model_builder_add_letter : handle -> string -> indices -> unit
  = "ml_gmc_model_builder_add_letter"
external model_builder_add_tuples : handle -> string -> int -> indices -> int -> unit
  = "ml_gmc_model_builder_add_tuples"
external model_builder_close : handle -> string -> int -> unit = "ml_gmc_model_builder_close"
external model_builder_add_classes : handle -> string -> indices -> indices -> unit
  = "ml_gmc_model_builder_add_classes"
external model_builder_finish : handle -> handle = "ml_gmc_model_builder_finish"

external model_load : handle -> string -> string option -> handle = "ml_gmc_model_load"
external model_parse : handle -> string -> string option -> string option -> handle
  = "ml_gmc_model_parse"
external model_to_json : handle -> string = "ml_gmc_model_to_json"
external model_save_json : handle -> string -> unit = "ml_gmc_model_save_json"
external model_is_symbolic : handle -> bool = "ml_gmc_model_is_symbolic"
external model_default_logic : handle -> string = "ml_gmc_model_default_logic"
external model_letter_name : handle -> int -> string option = "ml_gmc_model_letter_name"
external model_relation_name : handle -> int -> string option = "ml_gmc_model_relation_name"
external model_enumerate : handle -> handle = "ml_gmc_model_enumerate"

external model_element_count : handle -> int = "ml_gmc_model_element_count"
external model_element_names : handle -> indices -> string = "ml_gmc_model_element_names"
external model_find_letter : handle -> string -> int = "ml_gmc_model_find_letter"
external model_letter_elements : handle -> int -> indices -> int = "ml_gmc_model_letter_elements"
external model_edge_count : handle -> int = "ml_gmc_model_edge_count"
external model_edges : handle -> indices -> int -> int = "ml_gmc_model_edges"
external model_find_relation : handle -> string -> int = "ml_gmc_model_find_relation"
external model_relation_arity : handle -> int -> int = "ml_gmc_model_relation_arity"
external model_relation_closure : handle -> int -> int = "ml_gmc_model_relation_closure"
external model_relation_is_classes : handle -> int -> bool = "ml_gmc_model_relation_is_classes"
external model_tuple_count : handle -> int -> int = "ml_gmc_model_tuple_count"
external model_tuples : handle -> int -> indices -> int -> int = "ml_gmc_model_tuples"
external model_classes : handle -> int -> indices -> int = "ml_gmc_model_classes"

external set_new_all : handle -> handle = "ml_gmc_set_new_all"
external set_new_initial : handle -> handle = "ml_gmc_set_new_initial"
external set_new_named : handle -> string array -> handle = "ml_gmc_set_new_named"
external set_new_indexed : handle -> indices -> handle = "ml_gmc_set_new_indexed"
external set_model : handle -> handle = "ml_gmc_set_model"
external set_is_empty : handle -> bool = "ml_gmc_set_is_empty"
external set_contains : handle -> string -> bool = "ml_gmc_set_contains"
external set_is_subset : handle -> handle -> bool = "ml_gmc_set_is_subset"
external set_count : handle -> string = "ml_gmc_set_count"
external set_indices : handle -> int -> indices -> int = "ml_gmc_set_indices"
external set_union : handle -> handle -> handle = "ml_gmc_set_union"
external set_intersection : handle -> handle -> handle = "ml_gmc_set_intersection"
external set_difference : handle -> handle -> handle = "ml_gmc_set_difference"
external set_complement : handle -> handle = "ml_gmc_set_complement"
external set_image : handle -> handle option -> handle = "ml_gmc_set_image"
external set_preimage : handle -> handle option -> handle = "ml_gmc_set_preimage"
external set_reach : handle -> handle option -> handle = "ml_gmc_set_reach"
external iterator_new : handle -> handle = "ml_gmc_iterator_new"
external iterator_next : handle -> string option = "ml_gmc_iterator_next"

external check : handle -> handle -> handle option -> handle = "ml_gmc_check"
external evaluate : handle -> handle -> handle = "ml_gmc_evaluate"
external evaluate_expr : handle -> handle -> handle = "ml_gmc_evaluate_expr"
external check_conditions : handle -> handle -> unit = "ml_gmc_check_conditions"
external result_holds : handle -> bool = "ml_gmc_result_holds"
external result_judged_only_fair : handle -> bool = "ml_gmc_result_judged_only_fair"
external result_judged : handle -> handle = "ml_gmc_result_judged"
external result_failing : handle -> handle = "ml_gmc_result_failing"
external result_states : handle -> handle = "ml_gmc_result_states"
external result_value : handle -> string option = "ml_gmc_result_value"
external spec_kind : handle -> int -> string option = "ml_gmc_spec_kind"
external spec_text : handle -> int -> string option = "ml_gmc_spec_text"
external spec_formula : handle -> int -> handle = "ml_gmc_spec_formula"
external spec_check : handle -> int -> handle = "ml_gmc_spec_check"

external explain : handle -> handle -> handle option -> int -> handle = "ml_gmc_explain"
external explain_spec : handle -> int -> int -> handle = "ml_gmc_explain_spec"
external explanation_holds : handle -> bool = "ml_gmc_explanation_holds"
external explanation_trace : handle -> int = "ml_gmc_explanation_trace"
external explanation_print : handle -> int -> int -> string = "ml_gmc_explanation_print"
external explanation_json : handle -> int -> string = "ml_gmc_explanation_json"
external explanation_open : handle -> int -> int -> unit = "ml_gmc_explanation_open"
external explanation_kind : handle -> int -> int = "ml_gmc_explanation_kind"
external explanation_flags : handle -> int -> int = "ml_gmc_explanation_flags"
external explanation_text : handle -> int -> string option = "ml_gmc_explanation_text"
external explanation_expr : handle -> int -> handle option = "ml_gmc_explanation_expr"
external explanation_child_count : handle -> int -> int = "ml_gmc_explanation_child_count"
external explanation_child : handle -> int -> int -> int = "ml_gmc_explanation_child"
external explanation_same_as : handle -> int -> int = "ml_gmc_explanation_same_as"
external explanation_step_count : handle -> int -> int = "ml_gmc_explanation_step_count"
external explanation_loop : handle -> int -> int = "ml_gmc_explanation_loop"
external explanation_state : handle -> int -> int -> string = "ml_gmc_explanation_state"
external explanation_relation : handle -> int -> int -> string = "ml_gmc_explanation_relation"

external valid : handle -> handle -> handle = "ml_gmc_valid"
external refute : handle -> int -> int -> handle = "ml_gmc_refute"
external compare : handle -> handle -> int -> int -> handle = "ml_gmc_compare"
external search_model : handle -> handle = "ml_gmc_search_model"
external search_state : handle -> string option = "ml_gmc_search_state"

external draw_model : handle -> handle option -> handle option -> int -> string
  = "ml_gmc_draw_model"
external draw_expr : handle -> string = "ml_gmc_draw_expr"
external draw_logic : handle -> string = "ml_gmc_draw_logic"
external draw_explanation : handle -> int -> string = "ml_gmc_draw_explanation"
external draw_set_bdd : handle -> string = "ml_gmc_draw_set_bdd"
external draw_relation_bdd : handle -> handle option -> string = "ml_gmc_draw_relation_bdd"

external symbolic_new : handle -> handle = "ml_gmc_symbolic_new"
external symbolic_add_boolean : handle -> string -> 'role -> int64 = "ml_gmc_symbolic_add_boolean"
external symbolic_add_range : handle -> string -> 'role -> int -> int -> int64
  = "ml_gmc_symbolic_add_range"
external symbolic_add_enumeration : handle -> string -> 'role -> terms -> int64
  = "ml_gmc_symbolic_add_enumeration"
external symbolic_add_word : handle -> string -> 'role -> int -> bool -> int64
  = "ml_gmc_symbolic_add_word"
external term_boolean : handle -> bool -> int64 = "ml_gmc_term_boolean"
external term_integer : handle -> int -> int64 = "ml_gmc_term_integer"
external term_symbol : handle -> string -> int64 = "ml_gmc_term_symbol"
external term_word : handle -> int -> bool -> int64 -> int64 = "ml_gmc_term_word"
external term_apply : handle -> 'op -> terms -> int64 = "ml_gmc_term_apply"
external symbolic_add_domain : handle -> int64 -> unit = "ml_gmc_symbolic_add_domain"
external symbolic_add_initial : handle -> int64 -> unit = "ml_gmc_symbolic_add_initial"
external symbolic_add_letter : handle -> string -> int64 -> unit = "ml_gmc_symbolic_add_letter"
external symbolic_add_constraint : handle -> string -> int64 -> unit
  = "ml_gmc_symbolic_add_constraint"
external symbolic_add_alternative : handle -> string -> int64 -> terms -> unit
  = "ml_gmc_symbolic_add_alternative"
external symbolic_add_observer : handle -> string -> terms -> unit = "ml_gmc_symbolic_add_observer"
external symbolic_add_justice : handle -> int64 -> unit = "ml_gmc_symbolic_add_justice"
external symbolic_add_compassion : handle -> int64 -> int64 -> unit
  = "ml_gmc_symbolic_add_compassion"
external symbolic_keep_reachable : handle -> unit = "ml_gmc_symbolic_keep_reachable"
external symbolic_finish : handle -> handle = "ml_gmc_symbolic_finish"
