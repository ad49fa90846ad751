(* Coq's data as OCaml's, and back. Everything is a term, never text for Coq to parse, so no name
   can be taken for code. *)

open EConstr

let fail text = CErrors.user_err (Pp.str text)

let registered name =
  of_constr (UnivGen.constr_of_monomorphic_global (Global.env ()) (Coqlib.lib_ref name))

let make name arguments = mkApp (registered name, Array.of_list arguments)

(* A term in normal form that has only constructors. *)
type data = Node of string * data list

let evaluate env sigma term =
  let rec read part =
    let head, arguments = decompose_app sigma part in
    match kind sigma head with
    | Construct (((inductive, index) as constructor), _) ->
        let _, body = Inductive.lookup_mind_specif env inductive in
        let parameters = Inductiveops.inductive_nparams env (fst constructor) in
        let name = Names.Id.to_string body.mind_consnames.(index - 1) in
        Node (name, List.map read (CList.skipn parameters arguments))
    | _ ->
        CErrors.user_err
          Pp.(str "libgmc needs closed data, but this does not compute:" ++ spc ()
              ++ Printer.pr_econstr_env env sigma part)
  in
  read (Reductionops.nf_all env sigma term)

let ill_typed () = fail "libgmc was given a term of the wrong type."

let to_int =
  let rec count n = function Node ("S", [ rest ]) -> count (n + 1) rest | _ -> n in
  count 0

let rec to_list item = function
  | Node (("cons" | "String"), [ head; rest ]) -> item head :: to_list item rest
  | _ -> []

let to_pair first second = function Node (_, [ a; b ]) -> (first a, second b) | _ -> ill_typed ()

let to_string data =
  let add_bit (Node (bit, _)) higher = (2 * higher) + Bool.to_int (bit = "true") in
  let to_char (Node (_, bits)) = Char.chr (List.fold_right add_bit bits 0) in
  String.of_seq (List.to_seq (to_list to_char data))

(* A way to write values, with the type that they get. *)
type 'a writer = { typ : t; write : 'a -> t }

let nat () =
  let rec write n = if n = 0 then make "num.nat.O" [] else make "num.nat.S" [ write (n - 1) ] in
  { typ = make "num.nat.type" []; write }

let list { typ; write } =
  let cons item rest = make "core.list.cons" [ typ; write item; rest ] in
  { typ = make "core.list.type" [ typ ];
    write = (fun items -> List.fold_right cons items (make "core.list.nil" [ typ ])) }

let pair a b =
  { typ = make "core.prod.type" [ a.typ; b.typ ];
    write = (fun (x, y) -> make "core.prod.intro" [ a.typ; b.typ; a.write x; b.write y ]) }

let string () =
  let bit c i = make ("core.bool." ^ string_of_bool (Char.code c lsr i land 1 = 1)) [] in
  let ascii c = make "core.ascii.ascii" (List.init 8 (bit c)) in
  let cons c rest = make "core.string.string" [ ascii c; rest ] in
  { typ = make "core.string.type" [];
    write = (fun text -> String.fold_right cons text (make "core.string.empty" [])) }
