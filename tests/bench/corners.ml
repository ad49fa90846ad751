(* The OCaml driver of corners.py. Arguments: OPERATION SIZE ENGINE LOGIC MODEL FORMULAS. *)
open Gmc

let size = int_of_string Sys.argv.(2)
let context = Context.create ~options:[ ("engine", Sys.argv.(3)) ] ()
let load () = Model.load context Sys.argv.(5)
let formulas ?(logic = Logic.load context Sys.argv.(4)) () = Formula.load logic Sys.argv.(6)
let formula ?logic () = List.hd (formulas ?logic ())
let answer () = Check.evaluate (load ()) (formula ())
let count holds = List.fold_left (fun sum x -> sum + Bool.to_int (holds x)) 0
let found search = Bool.to_int (Option.is_some search)
let state_count model = States.cardinal (States.all model)
let scattered x = x * x mod 1_000_003 mod size
let pairs () = List.init size (fun x -> (scattered (2 * x), scattered ((2 * x) + 1)))
let name x = "w" ^ string_of_int x
let rec times n f x = if n = 0 then x else times (n - 1) f (f x)

let check () =
  let model = load () in
  if Sys.argv.(6) = "" then count (fun spec -> Check.(holds (run_spec spec))) (Check.specs model)
  else count (fun f -> Check.(holds (run model f))) (formulas ())

let build add rows =
  let b = Builder.create context in
  Builder.add_numbered_states b size;
  add b "r" rows;
  state_count (Builder.finish b)

let terms () =
  let b = Symbolic.create context in
  let x = Symbolic.boolean b "x" and y = Symbolic.boolean b "y" in
  Symbolic.add_letter b "p" (times size Symbolic.Infix.(fun term -> (not term) && y) x);
  state_count (Symbolic.finish b)

let callbacks () =
  let logic =
    Logic.define context ~name:"own" ~extends:[ Logic.load context "km" ]
      [ Logic.rule "nowhere(a)" ~notations:[ "no _" ] ~precedence:90 (fun _ a ->
            Expr.complement a.(0)) ]
  in
  List.length (Expr.operands (Formula.convert (formula ~logic ())))

(* Only the work is timed. *)
let on value work () = work value

let work =
  match Sys.argv.(1) with
  | "check" -> check
  | "states" -> fun () -> Seq.fold_left (fun n _ -> n + 1) 0 (States.to_seq (answer ()))
  | "convert" -> fun () -> String.length (Expr.to_string (Formula.convert (formula ())))
  | "reach" -> fun () -> States.(cardinal (reach (initial (load ()))))
  | "explain" ->
      fun () -> Bool.to_int (Reason.(to_string ~max_steps:100 (explain (load ()) (formula ()))) > "")
  | "draw" -> fun () -> String.length (Draw.model (load ()))
  | "valid" -> fun () -> found (Search.refute_on (load ()) (formula ()))
  | "refute" -> fun () -> found (Search.refute (formula ()))
  | "compare" ->
      fun () -> found (Search.compare (formula ()) (formula ~logic:(Logic.load context "jm") ()))
  | "logics" -> fun () -> String.length (Logic.to_string (Logic.load context Sys.argv.(4)))
  | "arrays" -> on (indices (Array.init (2 * size) scattered)) (build (Builder.add_tuples ~arity:2))
  | "pairs" | "networkx" -> on (pairs ()) (build Builder.add_pairs)
  | "names" ->
      let relations = [ ("r", List.rev_map (fun (x, y) -> (name x, name y)) (pairs ())) ] in
      on (List.init size name) (fun states -> state_count (Model.create context states ~relations))
  | "terms" -> terms
  | "callbacks" -> callbacks
  | "checks" ->
      on (load (), Logic.load context "km") (fun (model, km) ->
          let holds () = Check.(holds (run model (Formula.parse km "<r>[r]~q"))) in
          times size (fun sum -> sum + Bool.to_int (holds ())) 0)
  | "indices" -> on (answer ()) (fun states -> Bigarray.Array1.dim (States.to_indices states))
  | "iterate" -> on (answer ()) (fun states -> List.length (States.elements states))
  | "members" ->
      let states = answer () in
      on (List.init size name) (count (fun name -> States.mem name states))
  | "meet" ->
      let states = answer () in
      on (List.init size name) (fun names ->
          States.(cardinal (inter states (of_list (model states) names))))
  | "steps" ->
      on (Reason.explain (load ()) (formula ())) (fun why -> List.length Reason.(steps (trace why)))
  | "copy" -> on (load ()) (fun model -> state_count (Model.parse context (Model.to_json model)))
  | other -> failwith other

let seconds_for_each least =
  let start = Sys.time () in
  let rec repeat runs =
    let result = work () in
    let seconds = Sys.time () -. start in
    if seconds < least then repeat (runs + 1) else (seconds /. float runs, result)
  in
  repeat 1

let () =
  let first = seconds_for_each 0. in
  let seconds, result = if fst first < 0.2 then seconds_for_each 0.03 else first in
  Printf.printf "%g %d\n" seconds result
