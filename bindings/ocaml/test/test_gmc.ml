open Gmc

let failures = ref 0

let test name body =
  match body (Context.create ()) with
  | () -> ()
  | exception e ->
      incr failures;
      Printf.printf "%s: %s\n%!" name (Printexc.to_string e)

let raised f = match f () with _ -> failwith "no exception" | exception e -> e
let cause f = match raised f with Error e -> e.cause | e -> raise e
let is_invalid f = match raised f with Invalid_argument _ -> true | _ -> false
let formula context logic text = Formula.parse (Logic.load context logic) text
let where model formula = States.elements (Check.evaluate model formula)

let four context =
  Model.create context [ "a"; "b"; "c"; "d" ] ~initial:[ "a" ]
    ~letters:[ ("p", [ "d" ]); ("q", [ "b" ]) ]
    ~relations:[ ("r", [ ("a", "b"); ("a", "c") ]); ("s", [ ("c", "d") ]) ]

let with_rules context = Logic.define context ~name:"own" ~extends:[ Logic.load context "km" ]

let steps ?(before = ignore) context =
  let rec times n f x = if n = 0 then x else times (n - 1) f (f x) in
  with_rules context
    [ Logic.rule "ahead(n: int, a)" ~notations:[ "^ _ _" ] ~precedence:90 (fun logic args ->
          before ();
          times (Expr.to_int args.(0)) (fun a -> Logic.apply logic "possibly" [ a ]) args.(1)) ]

(* Each nested binder visits every state again. *)
let endless context =
  let model = Model.parse context {|{"states": 100000}|} in
  let f = formula context "hybrid" "down i. E down j. E down k. D i & D j & D k & E(i & j & ~k)" in
  Context.set_option context "timeout" "60";
  fun () -> Check.run model f

let () = test "four states" @@ fun context ->
  let model = four context and f = formula context "km" "<r>[s]~p" in
  assert (Expr.to_string (Formula.convert f) = "FP[r]{!FP[s]{!!p}}");
  [ "bdd"; "explicit"; "local" ] |> List.iter (fun engine ->
      Context.set_option context "engine" engine;
      assert (Check.holds (Check.run model f) && where model f = [ "a" ]);
      let result = Check.run ~at:(States.of_list model [ "a"; "c" ]) model f in
      assert (States.elements (Check.failing result) = [ "c" ]));
  assert (where (Model.parse context (Model.to_json model)) f = [ "a" ])

let () = test "expressions and formulas from parts" @@ fun context ->
  let values = [ ("a", Expr.parse context "p") ] in
  let e = Expr.parse ~values context "page(x) { x -[r*]-> y, y: a }" in
  let kinds e = List.map Expr.kind (Expr.operands e) in
  assert (kinds e = [ Node; Arc_step; Arc_in ]);
  assert (kinds (List.nth (Expr.operands e) 1) = [ Node; Star; Node ]);
  assert (Expr.equal (Expr.complement (Expr.named context Letter "p")) (Expr.parse context "!p"));
  let km = Logic.load context "km" in
  let f = Formula.apply km "box" [ Formula.relation km "r"; Formula.letter km "a b" ] in
  assert (List.map Formula.name (Formula.operands f) = [ Some "r"; Some "a b" ])

let () = test "formulas and rules show their parts" @@ fun context ->
  let logic = steps context in
  let parts = Formula.operands (Formula.parse logic "^2 p") in
  assert (List.map (fun f -> Formula.(kind f, to_int f)) parts = [ (Number, 2); (Letter, 0) ]);
  assert (Logic.parameters logic "ahead" = [ ("n", Int); ("a", Formula) ]);
  assert (Logic.notations logic "ahead" = [ "^ _ _" ]);
  assert (raised (fun () -> Logic.notations logic "absent") = Not_found)

let () = test "builder and sets" @@ fun context ->
  let b = Builder.create context in
  Builder.add_numbered_states b 4;
  Builder.add_letter b "p" (indices [| 2 |]);
  Builder.add_tuples b "le" (indices [| 0; 1 |]);
  Builder.add_pairs b "le" [ (1, 2) ];
  Builder.close b "le" [ Transitive ];
  Builder.add_classes b "k" [ [| 2; 3 |] ];
  assert (is_invalid (fun () -> Builder.add_tuples b "le" (indices [| 0 |])));
  let model = Builder.finish b in
  let below = Check.evaluate model (formula context "km" "<le>p") in
  assert (States.to_indices below = indices [| 0; 1 |] && States.mem "1" below);
  assert (States.(equal (complement below)) (Check.evaluate model (formula context "km" "<k>p")));
  assert (States.(elements (image ~along:(Expr.named context Relation "le") below)) = [ "1"; "2" ]);
  assert (States.(cardinal (union below (reach below))) = 4)

let () = test "a listed model is read back" @@ fun context ->
  let model = Model.parse context {|{"states": ["a", "b", "c"], "auxiliary": ["n"],
    "letters": {"p": ["b", "n"], "q": []},
    "relations": {"le": {"pairs": [["a", "b"]], "close": ["transitive"]}, "r": [["c", "n"]],
      "T": [["a", "n", "c"], ["b", "b", "a"]], "k": {"classes": [["a", "c"]]}, "none": []}}|} in
  assert (Listed.elements model = [ "a"; "b"; "c"; "n" ]);
  assert (List.map (Listed.letter model) [ "p"; "q" ] = [ [ "b"; "n" ]; [] ]);
  assert (Listed.edges model = [ ("a", "le", "b"); ("c", "r", "n") ]);
  assert (List.map (Listed.relation model) (Model.relations model)
    = [ Pairs [ Transitive ]; Pairs []; Tuples [ [ "a"; "n"; "c" ]; [ "b"; "b"; "a" ] ];
        Classes [ [ "a"; "c" ]; [ "b" ]; [ "n" ] ]; Tuples [] ])

(* dune gives these tests a stack of 256 KB. *)
let () = test "long lists on a small stack" @@ fun context ->
  [ 9_999; 30_000 ] |> List.iter (fun size ->
      let numbers = Array.to_list (Array.init size Fun.id) in
      let name x = string_of_int (size - 1 - x) in
      let states = List.rev_map name numbers in
      let ring = List.rev_map (fun x -> (name x, name ((x + 1) mod size))) numbers in
      let model = Model.create context states ~initial:[ "0" ] ~relations:[ ("r", ring) ] in
      let all = States.of_list model states in
      assert (States.elements all = states && List.of_seq (States.to_seq all) = states);
      assert (List.length (Listed.edges model) = size);
      let why = Reason.explain model (formula context "ctl" "AF false") in
      assert (List.length Reason.(steps (trace why)) = size))

let () = test "symbolic models" @@ fun context ->
  let b = Symbolic.create context in
  let bits = List.init 100 (fun i -> Symbolic.boolean b ("b" ^ string_of_int i)) in
  let x = Symbolic.range b "x" 0 2 in
  Symbolic.add_observer b "agent" [ List.hd bits ];
  Symbolic.(add_domain b (apply b To_boolean [ x ]));
  assert (cause (fun () -> Symbolic.add_domain (Symbolic.create context) x) = Misuse);
  let known = Check.evaluate (Symbolic.finish b) (formula context "km" "[agent]b0") in
  assert (States.count known = "1267650600228229401496703205376");
  let split walk = match walk () with Seq.Cons (x, rest) -> (x, rest) | Seq.Nil -> assert false in
  let first, rest = split (States.to_seq known) in
  assert (States.mem first known && fst (split rest) = fst (split rest))

let () = test "errors" @@ fun context ->
  (match raised (fun () -> Check.run (four context) (formula context "km" "p & qq")) with
  | Error e -> assert (e.cause = Name && e.column = 5)
  | e -> raise e);
  assert (cause (fun () -> Model.load context "absent.json") = Io);
  let foreign = formula (Context.create ()) "km" "p" in
  assert (cause (fun () -> Check.run (four context) foreign) = Misuse);
  assert (is_invalid (fun () -> formula context "km" "p\000"));
  let aut = Model.parse context "des (0,1,2)\n(0,a,1)\n" in
  assert (Check.holds (Check.run aut (Formula.parse (Model.default_logic aut) "[\"b\"]false")));
  assert (List.length (Context.take_warnings context) = 1 && Context.take_warnings context = [])

let () = test "specifications" @@ fun context ->
  let text = "MODULE main VAR x : boolean; ASSIGN next(x) := !x; SPEC AG AF x INVARSPEC x" in
  let specs = Check.specs (Model.parse ~format:"smv" context text) in
  let verdict (spec : Check.spec) = (spec.kind, Check.holds (Check.run_spec spec)) in
  assert (List.map verdict specs = [ ("ctl", true); ("invar", false) ]);
  assert (Formula.name (Check.spec_formula (List.hd specs)) = Some "AG");
  assert (not (Reason.verdict (Reason.explain_spec (List.nth specs 1))))

let deep text = String.make 40000 '~' ^ text

let () = test "closures as rules" @@ fun context ->
  let child = Logic.define context ~name:"child" ~extends:[ steps ~before:Gc.compact context ] [] in
  [ "^2 p"; deep "^2 p" ] |> List.iter (fun text ->
      assert (where (four context) (Formula.parse child text) = [ "a" ]))

let () = test "an exception comes back as itself" @@ fun context ->
  let mine = Failure "mine" in
  let logic = with_rules context
      [ Logic.rule "broken(a)" (fun _ _ -> raise mine);
        Logic.rule "outer(a)" (fun logic args ->
            try Logic.apply logic "broken" [ args.(0) ] with e -> Gc.compact (); raise e) ]
  in
  [ "broken(p)"; "outer(p)"; deep "outer(p)" ] |> List.iter (fun text ->
      let run () = assert (raised (fun () -> Formula.convert (Formula.parse logic text)) == mine) in
      run ();
      Thread.join (Thread.create (fun () -> test "on a thread" (fun _ -> run ())) ()))

let () = test "limits and interruption" @@ fun context ->
  let run = endless context in
  let later f = ignore (Thread.create (fun () -> Thread.delay 0.05; f ()) ()) in
  later (fun () -> Context.interrupt context);
  assert (cause run = Interrupted);
  Context.on_progress context (fun ~task:_ ~finished:_ ~total:_ -> raise Exit);
  assert (raised run = Exit);
  Context.on_progress context (fun ~task:_ ~finished:_ ~total:_ -> true);
  Context.set_option context "timeout" "0.05";
  assert (cause run = Timeout)

let is_broken_soon run =
  Sys.set_signal Sys.sigalrm (Signal_handle (fun _ -> raise Sys.Break));
  ignore (Unix.setitimer ITIMER_REAL { it_interval = 0.; it_value = 0.05 });
  raised run = Sys.Break

let () = test "a signal's handler runs, in one long call and between short ones" @@ fun context ->
  let model = four context and f = formula context "km" "p" in
  let rec short_calls () = ignore (Check.run model f); short_calls () in
  assert (is_broken_soon (endless context) && is_broken_soon short_calls)

let with_pipe use =
  let path = Filename.temp_file "gmc" ".json" in
  Sys.remove path;
  Unix.mkfifo path 0o600;
  Fun.protect ~finally:(fun () -> Sys.remove path) (fun () -> use path)

let () = test "another thread fills the pipe that a model is read from" @@ fun context ->
  with_pipe @@ fun path ->
  let text = Model.to_json (four context) in
  let fill () = let out = open_out path in output_string out text; close_out out in
  ignore (Thread.create fill ());
  assert (Model.to_json (Model.load context path) = text)

let () = test "Ctrl-C and a timeout end the wait for a pipe" @@ fun context ->
  with_pipe @@ fun path ->
  let load () = Model.load context path in
  Context.set_option context "timeout" "60";
  assert (is_broken_soon load);
  Context.set_option context "timeout" "0.05";
  assert (cause load = Timeout)

let () = test "explanations and countermodels" @@ fun context ->
  let why = Reason.explain (four context) (formula context "km" "[r][s]~p") in
  assert ((not (Reason.verdict why)) && Reason.state (List.hd (Reason.children why)) = "c");
  assert (List.map (fun s -> s.Reason.target) Reason.(steps (trace why)) = [ "c"; "d" ]);
  assert (Reason.(loop (trace why)) = None && Draw.explanation why <> "");
  assert (Option.map Expr.kind (Reason.expr why) = Some Complement);
  assert (not (Reason.is_local why || Reason.(of_every (List.hd (children why)))));
  let classical = formula context "km" "p | ~p" and constructive = formula context "jm" "p | ~p" in
  assert (Option.is_none (Search.refute classical));
  assert (Option.is_some (Search.compare classical constructive));
  assert (Option.is_none (Search.refute_on (four context) (formula context "km" "[r][r]p")));
  let { Search.model; state } = Option.get (Search.refute constructive) in
  assert (not (States.mem state (Check.evaluate model constructive)))

(* In each model and logic, so that any handle that is left behind shows in the context's memory. *)
let ballast = String.make 200_000 ' '

(* Each closure holds one value, and uses it. *)
let holders context =
  let logic = Logic.define context ~name:"heavy" ~extends:[ steps context ] ~table:ballast [] in
  let model =
    Model.create context [ "a"; "b"; ballast ] ~initial:[ "a" ] ~letters:[ ("p", [ ballast ]) ]
      ~relations:[ ("r", [ ("a", "b"); ("b", ballast) ]) ]
  in
  let f = Formula.parse logic "^2 p" in
  let result = Check.run model f and set = Check.evaluate model f and e = Formula.convert f in
  let why = Reason.explain model f and walk = States.to_seq set in
  [ (fun () -> Logic.name logic = "heavy");
    (fun () -> Model.letters model = [ "p" ]);
    (fun () -> Expr.kind (Formula.convert f) = Follow);
    (fun () -> States.cardinal (Check.states result) = 1);
    (fun () -> States.mem "a" set);
    (fun () -> List.length (Expr.operands e) = 2);
    (fun () -> Reason.expand why; Reason.holds why);
    (fun () -> List.of_seq walk = [ "a" ]) ]

let release_at_random chance context =
  Context.set_option context "engine" [| "bdd"; "explicit"; "local" |].(Random.State.int chance 3);
  let rec drop = function
    | [] -> ()
    | _ :: rest ->
        (if Random.State.int chance 8 = 0 then Gc.full_major else Gc.minor) ();
        Thread.yield ();
        List.iter (fun (_, use) -> assert (use ())) rest;
        drop rest
  in
  holders context
  |> List.map (fun use -> (Random.State.bits chance, use))
  |> List.sort (fun (a, _) (b, _) -> compare a b)
  |> drop

let () = test "any order of release, on any thread" @@ fun context ->
  let work seed =
    let chance = Random.State.make [| seed |] in
    test "releasing" (fun own ->
        release_at_random chance own;
        for _ = 1 to 25 do release_at_random chance context done)
  in
  let settled () = Gc.full_major (); Gc.full_major (); Context.memory context in
  work 0;
  let before = settled () in
  List.iter Thread.join (List.init 4 (Thread.create work));
  assert (settled () - before < String.length ballast)

let () = test "a closure that refers to its logic is collected" @@ fun context ->
  let is_gone = ref false in
  let[@inline never] make () =
    let self = ref None in
    Gc.finalise_last (fun () -> is_gone := true) self;
    self := Some (steps ~before:(fun () -> assert (Option.is_some !self)) context)
  in
  make ();
  Gc.full_major ();
  assert !is_gone

let () = test "the collector feels the memory of builders and models" @@ fun context ->
  let rows = indices (Array.make 200_000 0) in
  for i = 1 to 200 do
    let b = Builder.create context in
    Builder.add_numbered_states b 1;
    Builder.add_tuples b "r" rows;
    if i > 100 then ignore (Builder.finish b);
    assert (Context.memory context < 30_000_000)
  done

let () = test "many checks leave memory flat" @@ fun context ->
  let model = four context and graded = Logic.load context "graded" in
  let peak_of_checks () =
    let peak = ref 0 in
    for i = 1 to 10_000 do
      let check text = Check.states (Check.run model (Formula.parse graded text)) in
      assert (States.mem "a" (check (Printf.sprintf "<r>q | atleast(%d, r, p)" i)));
      assert (cause (fun () -> check (Printf.sprintf "absent%d" i)) = Name);
      peak := max !peak (Context.memory context)
    done;
    !peak
  in
  let peaks = List.init 4 (fun _ -> peak_of_checks ()) in
  assert (List.nth peaks 3 < 3 * List.hd peaks / 2)

let () = exit !failures
