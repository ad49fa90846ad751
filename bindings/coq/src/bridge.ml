(* The theory's formulas and finite models, in libgmc. *)

open Terms

(* The names that a formula uses, as Coq has them. *)
type problem = {
  context : Gmc.Context.t;
  formula : Gmc.Formula.t;
  is_intuitionistic : bool;
  letters : string list;
  relations : string list;
}

let order = "le"

(* A Coq string may be any bytes. This keeps them apart from each other and from jm's own name. *)
let spelled = function
  | "" -> "\\empty"
  | name when name = order -> "\\" ^ order
  | name -> String.escaped name

let rules =
  [ ("Bottom", "false"); ("Top", "true"); ("Not", "not"); ("And", "and"); ("Or", "or");
    ("Implies", "implies"); ("Dia", "dia"); ("Box", "box"); ("Somewhere", "E"); ("Elsewhere", "D");
    ("Then", "then"); ("Both", "both"); ("Test", "if") ]

let new_context () =
  let context = Gmc.Context.create () in
  Gmc.Context.on_progress context (fun ~task:_ ~finished:_ ~total:_ ->
      Control.check_for_interrupt ();
      true);
  context

let problem (Node (logic_name, _)) data =
  let context = new_context () in
  let logic = Gmc.Logic.load context logic_name in
  let letters = ref [] and relations = ref [] in
  let named names make text =
    let name = to_string text in
    if not (List.mem name !names) then names := name :: !names;
    make logic (spelled name)
  in
  let rec build = function
    | Node ("Letter", [ name ]) -> named letters Gmc.Formula.letter name
    | Node ("Rel", [ name ]) -> named relations Gmc.Formula.relation name
    | Node (form, operands) -> (
        match List.assoc_opt form rules with
        | Some rule -> Gmc.Formula.apply logic rule (List.map build operands)
        | None -> ill_typed ())
  in
  let formula = build data in
  { context; formula; is_intuitionistic = logic_name = "jm";
    letters = List.rev !letters; relations = List.rev !relations }

(* As in the theory, the first entry of a name counts, and one that is not listed is empty. *)
let model_of p = function
  | Node (_, [ size; precedence; letters; relations ]) ->
      let size = to_int size and b = Gmc.Builder.create p.context in
      let world data =
        let n = to_int data in
        if n < size then n else fail (Printf.sprintf "The model has no world %d." n)
      in
      let add_letter b name worlds =
        Gmc.(Builder.add_letter b name (indices (Array.of_list worlds)))
      in
      let pairs = to_list (to_pair world world) in
      let add_all add used read table =
        let listed = to_list (to_pair to_string read) table in
        let items name = Option.default [] (List.assoc_opt name listed) in
        List.sort_uniq String.compare (used @ List.map fst listed)
        |> List.iter (fun name -> add b (spelled name) (items name))
      in
      Gmc.Builder.add_numbered_states b size;
      if p.is_intuitionistic then Gmc.Builder.add_pairs b order (pairs precedence);
      add_all add_letter p.letters (to_list world) letters;
      add_all Gmc.Builder.add_pairs p.relations pairs relations;
      Gmc.Builder.finish b
  | _ -> ill_typed ()

let numbers states =
  let indices = Gmc.States.to_indices states in
  List.init (Bigarray.Array1.dim indices) (fun i -> Int32.to_int indices.{i})

let term_of p model =
  let all = numbers (Gmc.States.all model) in
  let members name =
    numbers (Gmc.Check.evaluate_expr model (Gmc.Expr.named p.context Letter name))
  in
  let single w = Gmc.States.of_indices model (Gmc.indices [| w |]) in
  let pairs name =
    let along = Gmc.Expr.named p.context Relation name in
    let after w = numbers Gmc.States.(image ~along (single w)) in
    List.concat_map (fun w -> List.map (fun v -> (w, v)) (after w)) all
  in
  let table present read names =
    List.filter (fun name -> List.mem (spelled name) present) names
    |> List.map (fun name -> (name, read (spelled name)))
  in
  let nat = nat () in
  let edges = list (pair nat nat) and named items = list (pair (string ()) items) in
  make "gmc.finite.make"
    [ nat.write (List.length all);
      edges.write (if p.is_intuitionistic then pairs order else []);
      (named (list nat)).write (table (Gmc.Model.letters model) members p.letters);
      (named edges).write (table (Gmc.Model.relations model) pairs p.relations) ]

let reporting work = try work () with Gmc.Error e -> fail ("libgmc: " ^ e.report)

let countermodel env sigma logic formula max_states =
  reporting @@ fun () ->
  let p = problem (evaluate env sigma logic) (evaluate env sigma formula) in
  match Gmc.Search.refute ~max_states p.formula with
  | Some found -> term_of p found.model
  | None -> fail (Printf.sprintf "There is no countermodel with at most %d worlds." max_states)

let tactic logic formula max_states =
  Proofview.Goal.enter @@ fun goal ->
  let env = Proofview.Goal.env goal and sigma = Proofview.Goal.sigma goal in
  Tactics.exact_check (countermodel env sigma logic formula max_states)

(* Runs a command, which gets a way to read its arguments at the theory's types. *)
let command answer =
  let env = Global.env () in
  let sigma = Evd.from_env env in
  let read typ text =
    let sigma, term = Constrintern.interp_casted_constr_evars env sigma text (registered typ) in
    Pretyping.check_evars env sigma term;
    Evarutil.nf_evar sigma term
  in
  Feedback.msg_notice (reporting (fun () -> answer env sigma read))

let on_model logic formula model answer =
  command @@ fun env sigma read ->
  let data typ text = evaluate env sigma (read typ text) in
  let p = problem (data "gmc.logic" logic) (data "gmc.formula" formula) in
  answer (model_of p (data "gmc.finite" model)) p.formula

let eval logic formula model =
  on_model logic formula model @@ fun model formula ->
  let worlds = numbers (Gmc.Check.evaluate model formula) in
  Pp.(hov 3 (str "= [" ++ prlist_with_sep pr_semicolon int worlds ++ str "]"))

let explain logic formula model =
  on_model logic formula model @@ fun model formula ->
  let text = String.trim (Gmc.Reason.to_string (Gmc.Reason.explain model formula)) in
  Pp.(v 0 (prlist_with_sep fnl str (String.split_on_char '\n' text)))

let refute logic formula max_states =
  command @@ fun env sigma read ->
  countermodel env sigma (read "gmc.logic" logic) (read "gmc.formula" formula) max_states
  |> Printer.pr_econstr_env env sigma
