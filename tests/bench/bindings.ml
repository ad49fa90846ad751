(* The OCaml figures of bindings.py, which says what is measured. *)
open Gmc

let size, runs, checks = (1_000_000, 21, 10_000)

let least_seconds work =
  let once _ =
    Gc.full_major ();
    let start = Sys.time () in
    ignore (Sys.opaque_identity (work ()));
    Sys.time () -. start
  in
  List.fold_left min infinity (List.init runs once)

let () =
  let pairs = indices (Array.init (2 * size) (fun i -> i * i mod 1_000_003 mod size)) in
  let context = Context.create () in
  let km = Logic.load context "km" and small = Model.load context Sys.argv.(1) in
  let load () =
    let builder = Builder.create context in
    Builder.add_numbered_states builder size;
    Builder.add_tuples builder "r" pairs;
    Builder.finish builder
  in
  Printf.printf "%g " (least_seconds load);
  let states = States.all (load ()) in
  Printf.printf "%g " (least_seconds (fun () -> States.to_indices states));
  let check () =
    for _ = 1 to checks do
      assert (Check.holds (Check.run small (Formula.parse km "<r>[s]~p")))
    done
  in
  Printf.printf "%g\n" (least_seconds check /. float checks)
