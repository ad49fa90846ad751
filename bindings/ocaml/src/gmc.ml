open Raw

(* In the order of gmc_status, and of the fields that runtime.c fills. *)
type cause =
  | Input | Name | Condition | Unsupported | Io | Misuse | Callback | Memory | Limit | Timeout
  | Interrupted | Internal

type error = {
  cause : cause; line : int; column : int; message : string; file : string; report : string
}

exception Error of error

let () =
  Callback.register_exception "gmc.error"
    (Error { cause = Internal; line = 0; column = 0; message = ""; file = ""; report = "" });
  Printexc.register_printer (function Error e -> Some ("Gmc.Error: " ^ e.report) | _ -> None)

let version = version ()

type nonrec indices = indices

let new_indices = Bigarray.(Array1.create int32 c_layout)

let put (indices : indices) i n =
  if n < 0 || n > Int32.(to_int max_int) then invalid_arg "Gmc: an index is out of range";
  indices.{i} <- Int32.of_int n

let indices numbers =
  let made = new_indices (Array.length numbers) in
  Array.iteri (put made) numbers;
  made

(* Not List.init, which takes a frame of the stack for each of up to 10,000 items. *)
let tabulate count get = Array.to_list (Array.init count get)

(* [get 0], [get 1] and so on, until there is none. *)
let gather get =
  List.of_seq (Seq.unfold (fun i -> Option.map (fun item -> (item, i + 1)) (get i)) 0)

(* What [read] writes, of at most [room] indices. *)
let filled room read =
  let found = new_indices room in
  Bigarray.Array1.sub found 0 (read found)

let names_at model indices =
  if Bigarray.Array1.dim indices = 0 then []
  else String.split_on_char '\000' (model_element_names model indices)

module Context = struct
  type t = handle

  let seconds_between_signal_checks = "0.02"
  let set_option t key value = context_set_option t key (Some value)

  let reset_option t key =
    if key = "progress-interval" then set_option t key seconds_between_signal_checks
    else context_set_option t key None

  let create ?(options = []) () =
    let t = context_new (ref (fun _ _ _ -> true)) in
    reset_option t "progress-interval";
    List.iter (fun (key, value) -> set_option t key value) options;
    t

  let memory = context_memory
  let interrupt = context_interrupt
  let clear_interrupt = context_clear_interrupt
  let on_progress t hear = t.progress := fun task finished total -> hear ~task ~finished ~total

  let take_warnings t =
    let warnings = gather (warning_message t) in
    warnings_clear t;
    warnings
end

module Expr = struct
  type t = handle

  type kind =
    | Letter | Variable | Complement | Page | Book | Follow | Draft | Mu | Nu | Atleast | Here
    | Within | Let | State | Nominal | Next | Until | Previous | Since
    | Relation | Null | Square | Identity | Diversity | Any | Others | Except | Star | Negation
    | Compose | Meet | Union | Converse | Test
    | Number | Group | Node
    | Arc_in | Arc_step | Arc_tuple | Arc_equal | Arc_unequal | Arc_no

  (* The values of gmc_expr_kind come in four runs. *)
  let codes =
    let from first = List.mapi (fun i kind -> (kind, first + i)) in
    from 0
      [ Letter; Variable; Complement; Page; Book; Follow; Draft; Mu; Nu; Atleast; Here; Within;
        Let; State; Nominal; Next; Until; Previous; Since ]
    @ from 32
        [ Relation; Null; Square; Identity; Diversity; Any; Others; Except; Star; Negation;
          Compose; Meet; Union; Converse; Test ]
    @ from 56 [ Number; Group; Node ]
    @ from 64 [ Arc_in; Arc_step; Arc_tuple; Arc_equal; Arc_unequal; Arc_no ]

  let parse ?(values = []) context text =
    let names, exprs = Array.split (Array.of_list values) in
    expr_parse_with context text names exprs

  let context = context_of
  let named context kind = expr_new_named context (List.assq kind codes)
  let of_int = expr_new_number
  let make context kind operands = expr_new context (List.assq kind codes) (Array.of_list operands)
  let complement e = make (context e) Complement [ e ]
  let follow r sets = make (context r) Follow (r :: sets)

  let kind e =
    let code = expr_get_kind e in
    fst (List.find (fun (_, c) -> c = code) codes)

  let name = expr_name
  let to_int = expr_number
  let operands e = tabulate (expr_operand_count e) (expr_operand e)
  let equal a b = a.pointer = b.pointer
  let simplify = expr_simplify
  let to_string = expr_print
end

module Logic = struct
  type t = handle

  (* It adds itself to a builder, and gives the entry by which the stubs will find its closure. *)
  type rule = handle -> int * (t -> Expr.t array -> Expr.t)

  (* In the order of gmc_parameter_kind. *)
  type parameter = Formula | Rel | Int | Var | Nominal | Group

  let shipped = gather shipped_logic_name
  let load = logic_load
  let parse ?source context text = logic_parse context text source
  let next_key = Atomic.make 1

  let rule ?(notations = []) ?(precedence = -1) ?(right = false) signature body builder =
    let key = Atomic.fetch_and_add next_key 1 in
    let name = String.trim (List.hd (String.split_on_char '(' signature)) in
    logic_builder_add_rule builder signature key;
    List.iter (fun text -> logic_builder_add_notation builder name text precedence right) notations;
    (key, body)

  let define ?name ?(extends = []) ?table context rules =
    let builder = logic_builder_new context name in
    List.iter (logic_builder_extend builder) extends;
    Option.iter (logic_builder_add_table builder) table;
    let own = List.map (fun add -> add builder) rules in
    let inherited = List.concat_map (fun parent -> parent.rules) extends in
    let rules = List.sort_uniq (fun (a, _) (b, _) -> Int.compare a b) (own @ inherited) in
    logic_builder_finish { builder with rules }

  let context = context_of
  let name = logic_name
  let rule_names t = gather (logic_rule_name t)
  let find t rule = match logic_find_rule t rule with -1 -> raise Not_found | index -> index
  let notations t rule = gather (logic_rule_notation t (find t rule))

  let parameters t rule : (string * parameter) list =
    let index = find t rule in
    gather (logic_rule_parameter_name t index)
    |> List.mapi (fun i name -> (name, logic_rule_parameter_kind t index i))

  let conditions t = gather (logic_condition_text t)
  let to_string = logic_text
  let apply t rule arguments = logic_apply t rule (Array.of_list arguments)
  let relation = logic_parse_relation
end

module Formula = struct
  type t = handle

  (* In the order of gmc_formula_kind. *)
  type kind = Rule | Letter | Relation | Constant | Number | Group

  let parse = formula_parse

  let load logic path =
    let loaded = formula_list_load logic path in
    tabulate (formula_list_count loaded) (formula_list_at loaded)

  let letter logic = formula_new_named logic 1
  let relation logic = formula_new_named logic 2
  let constant logic = formula_new_named logic 3
  let of_int = formula_new_number
  let group logic relations = formula_new_group logic (Array.of_list relations)
  let apply logic rule operands = formula_new logic rule (Array.of_list operands)
  let logic = formula_logic
  let kind t : kind = formula_get_kind t
  let name = formula_name
  let to_int = formula_number
  let operands t = tabulate (formula_operand_count t) (formula_operand t)
  let convert = formula_convert
  let to_string = formula_print
end

module Builder = struct
  type t = handle
  type closure = Reflexive | Symmetric | Transitive

  let create = model_builder_new
  let add_states = model_builder_add_states
  let add_numbered_states = model_builder_add_numbered
  let add_auxiliary = model_builder_add_auxiliary

  let find t names =
    let found = new_indices (Array.length names) in
    model_builder_find t names found;
    found

  let add_initial = model_builder_add_initial
  let add_letter = model_builder_add_letter

  let add_tuples ?(arity = 2) t name rows =
    let length = Bigarray.Array1.dim rows in
    if arity < 1 || length mod arity <> 0 then invalid_arg "Gmc.Builder.add_tuples";
    model_builder_add_tuples t name arity rows (length / arity)

  let add_pairs t name pairs =
    let rows = new_indices (2 * List.length pairs) in
    List.iteri (fun i (x, y) -> put rows (2 * i) x; put rows ((2 * i) + 1) y) pairs;
    add_tuples t name rows

  let flag = function Reflexive -> 1 | Symmetric -> 2 | Transitive -> 4

  let close t name closures =
    model_builder_close t name (List.fold_left (fun flags c -> flags lor flag c) 0 closures)

  let add_classes t name classes =
    model_builder_add_classes t name
      (indices (Array.concat classes))
      (indices (Array.map Array.length (Array.of_list classes)))

  let finish = model_builder_finish
end

module Model = struct
  type t = handle

  let create ?initial ?(letters = []) ?(relations = []) context states =
    let b = Builder.create context in
    let find names = Builder.find b (Array.of_list names) in
    let ends pairs =
      let names = Array.make (2 * List.length pairs) "" in
      List.iteri (fun i (x, y) -> names.(2 * i) <- x; names.((2 * i) + 1) <- y) pairs;
      Builder.find b names
    in
    Builder.add_states b (Array.of_list states);
    Option.iter (fun names -> Builder.add_initial b (find names)) initial;
    List.iter (fun (letter, names) -> Builder.add_letter b letter (find names)) letters;
    List.iter (fun (name, pairs) -> Builder.add_tuples b name (ends pairs)) relations;
    Builder.finish b

  let load ?format context path = model_load context path format
  let parse ?format ?source context text = model_parse context text source format
  let to_json = model_to_json
  let save_json = model_save_json
  let context = context_of
  let is_symbolic = model_is_symbolic
  let default_logic t = Logic.load (context t) (model_default_logic t)
  let letters t = gather (model_letter_name t)
  let relations t = gather (model_relation_name t)
  let enumerate = model_enumerate
end

module Listed = struct
  type relation =
    | Pairs of Builder.closure list | Tuples of string list list | Classes of string list list

  let elements t = names_at t (indices (Array.init (model_element_count t) Fun.id))

  let letter t name =
    names_at t (filled (model_element_count t) (model_letter_elements t (model_find_letter t name)))

  let edges t =
    let count = model_edge_count t in
    let flat = filled (3 * count) (fun flat -> 3 * model_edges t flat count) in
    let at i part = Int32.to_int flat.{(3 * i) + part} in
    let names = Array.of_list (elements t) and labels = Array.of_list (Model.relations t) in
    tabulate count (fun i -> (names.(at i 0), labels.(at i 1), names.(at i 2)))

  let classes t number =
    let leaders = filled (model_element_count t) (model_classes t number) in
    let members = Array.make (Bigarray.Array1.dim leaders) [] in
    elements t |> List.iteri (fun i name ->
        let leader = Int32.to_int leaders.{i} in
        members.(leader) <- name :: members.(leader));
    Array.to_list members |> List.filter_map (function [] -> None | names -> Some (List.rev names))

  let relation t name =
    let number = model_find_relation t name in
    let arity = model_relation_arity t number and count = model_tuple_count t number in
    let is_closed c = model_relation_closure t number land Builder.flag c <> 0 in
    if model_relation_is_classes t number then Classes (classes t number)
    else if arity = 2 then Pairs (List.filter is_closed [ Reflexive; Symmetric; Transitive ])
    else
      let flat = filled (arity * count) (fun flat -> arity * model_tuples t number flat count) in
      Tuples (tabulate count (fun i -> names_at t (Bigarray.Array1.sub flat (arity * i) arity)))
end

module Symbolic = struct
  type t = handle
  type term = { builder : t; number : int64 }

  (* Both in the order of the C enumerations. *)
  type role = State | Input | Parameter

  type op =
    | Next | Not | And | Or | Xor | Iff | Implies | If | Equal | Not_equal | Less | Less_equal
    | Greater | Greater_equal | Negate | Add | Subtract | Multiply | Divide | Modulo | Abs | Min
    | Max | Union | Range | In | Shift_left | Shift_right | Concatenate | Select | Resize
    | To_boolean | To_integer | To_unsigned | To_signed

  let create = symbolic_new
  let term builder number = { builder; number }

  let many terms =
    Bigarray.(Array1.of_array int64 c_layout) (Array.map (fun x -> x.number) (Array.of_list terms))

  let boolean ?(role = State) t name = term t (symbolic_add_boolean t name role)
  let range ?(role = State) t name low high = term t (symbolic_add_range t name role low high)

  let enumeration ?(role = State) t name values =
    term t (symbolic_add_enumeration t name role (many values))

  let word ?(role = State) ?(signed = false) t name ~width =
    term t (symbolic_add_word t name role width signed)

  let of_bool t value = term t (term_boolean t value)
  let of_int t value = term t (term_integer t value)
  let symbol t name = term t (term_symbol t name)
  let of_word ?(signed = false) t ~width bits = term t (term_word t width signed bits)
  let apply t (op : op) operands = term t (term_apply t op (many operands))

  module Infix = struct
    let binary op x y = apply x.builder op [ x; y ]
    let next x = apply x.builder Next [ x ]
    let not x = apply x.builder Not [ x ]
    let ( && ), ( || ) = (binary And, binary Or)
    let ( = ), ( <> ) = (binary Equal, binary Not_equal)
    let ( < ), ( <= ) = (binary Less, binary Less_equal)
    let ( > ), ( >= ) = (binary Greater, binary Greater_equal)
    let ( + ), ( - ), ( * ) = (binary Add, binary Subtract, binary Multiply)
    let ( / ), ( mod ) = (binary Divide, binary Modulo)
  end

  let add_domain t x = symbolic_add_domain t x.number
  let add_initial t x = symbolic_add_initial t x.number
  let add_letter t name x = symbolic_add_letter t name x.number
  let add_constraint t name x = symbolic_add_constraint t name x.number
  let add_alternative t name ~changed x = symbolic_add_alternative t name x.number (many changed)
  let add_observer t name observed = symbolic_add_observer t name (many observed)
  let add_justice t x = symbolic_add_justice t x.number
  let add_compassion t ~request ~response =
    symbolic_add_compassion t request.number response.number

  let finish ?(reachable = false) t =
    if reachable then symbolic_keep_reachable t;
    symbolic_finish t
end

module States = struct
  type t = handle

  let all = set_new_all
  let initial = set_new_initial
  let of_list model names = set_new_named model (Array.of_list names)
  let of_indices = set_new_indexed
  let model = set_model
  let is_empty = set_is_empty
  let mem name t = set_contains t name
  let subset = set_is_subset
  let equal a b = subset a b && subset b a
  let count = set_count
  let cardinal t = int_of_string (count t)

  let is_listed t = not (model_is_symbolic (model t))
  let to_indices t = filled (if is_listed t then cardinal t else 0) (set_indices t 0)

  let rec listed_from t start () =
    let block = filled 256 (set_indices t start) in
    match Bigarray.Array1.dim block with
    | 0 -> Seq.Nil
    | count ->
        let rest = listed_from t (Int32.to_int block.{count - 1} + 1) in
        Seq.append (List.to_seq (names_at (model t) block)) rest ()

  (* A node is kept, so that it may be read twice. Lazy would keep a timeout's exception too. *)
  let rec walked walk =
    let kept = ref None in
    let next () = match iterator_next walk with None -> Seq.Nil | Some x -> Cons (x, walked walk) in
    fun () ->
      if Option.is_none !kept then kept := Some (next ());
      Option.get !kept

  let to_seq t () = if is_listed t then listed_from t 0 () else walked (iterator_new t) ()
  let elements t = if is_listed t then names_at (model t) (to_indices t) else List.of_seq (to_seq t)
  let union = set_union
  let inter = set_intersection
  let diff = set_difference
  let complement = set_complement
  let image ?along t = set_image t along
  let preimage ?along t = set_preimage t along
  let reach ?along t = set_reach t along
end

module Check = struct
  type t = handle

  let run ?at model formula = check model formula at
  let holds = result_holds
  let judged = result_judged
  let judged_only_fair = result_judged_only_fair
  let failing = result_failing
  let states = result_states
  let value = result_value
  let evaluate = evaluate
  let evaluate_expr = evaluate_expr
  let conditions = check_conditions

  type spec = { model : Model.t; index : int; kind : string; text : string }

  let specs model =
    let spec index kind = { model; index; kind; text = Option.get (spec_text model index) } in
    gather (fun index -> Option.map (spec index) (spec_kind model index))

  let spec_formula spec = spec_formula spec.model spec.index
  let run_spec spec = spec_check spec.model spec.index
end

module Reason = struct
  type t = { tree : handle; number : int }
  type kind = Formula | Expression | Path | Lasso | Dead_end | Remark
  type step = { source : string; relation : string; target : string }

  let present number = if number < 0 then None else Some number

  let explain ?at ?(neat = false) model formula =
    { tree = explain model formula at (Bool.to_int neat); number = 0 }

  let explain_spec ?(neat = false) (spec : Check.spec) =
    { tree = explain_spec spec.model spec.index (Bool.to_int neat); number = 0 }

  let verdict t = explanation_holds t.tree
  let trace t = { t with number = explanation_trace t.tree }

  let kind t =
    [| Formula; Expression; Path; Lasso; Dead_end; Remark |].(explanation_kind t.tree t.number)

  let text t = Option.value (explanation_text t.tree t.number) ~default:""
  let expr t = explanation_expr t.tree t.number
  let has flag t = explanation_flags t.tree t.number land flag <> 0
  let holds, is_cut, of_every, is_local = (has 1, has 2, has 4, has 8)
  let state t = explanation_state t.tree t.number (explanation_step_count t.tree t.number)

  let steps { tree; number } =
    let count = explanation_step_count tree number in
    let states = Array.init (count + 1) (explanation_state tree number) in
    tabulate count (fun i ->
        let relation = explanation_relation tree number i in
        { source = states.(i); relation; target = states.(i + 1) })

  let loop t = present (explanation_loop t.tree t.number)

  let children { tree; number } =
    tabulate (explanation_child_count tree number) (fun i ->
        { tree; number = explanation_child tree number i })

  let same_as t =
    Option.map (fun number -> { t with number }) (present (explanation_same_as t.tree t.number))

  let expand ?(count = 100) t = explanation_open t.tree t.number count
  let to_string ?(max_steps = 0) t = explanation_print t.tree t.number max_steps
  let to_json t = explanation_json t.tree t.number
end

module Search = struct
  type countermodel = { model : Model.t; state : string }

  let found search =
    Option.map (fun state -> { model = search_model search; state }) (search_state search)

  let refute ?(max_states = -1) ?(max_auxiliary = -1) formula =
    found (refute formula max_states max_auxiliary)

  let compare ?(max_states = -1) ?(max_auxiliary = -1) first second =
    found (compare first second max_states max_auxiliary)

  let refute_on frame formula = found (valid frame formula)
end

module Draw = struct
  let model ?marked ?around ?(max_states = 0) t = draw_model t marked around max_states
  let expr = draw_expr
  let logic = draw_logic
  let explanation ?(max_states = 0) (reason : Reason.t) = draw_explanation reason.tree max_states
  let bdd = draw_set_bdd
  let relation_bdd ?relation t = draw_relation_bdd t relation
end
