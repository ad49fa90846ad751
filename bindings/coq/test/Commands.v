(* The commands whose wording is the library's, so that only a part of it is compared. *)
From Gmc Require Import Gmc.
Import ListNotations.
Open Scope string_scope.

Gmc Refute jm ("p" \/ ~ "p") 3.
Gmc Explain km ([["r"]] "p") in
  {| size := 2; order := []; letters := []; relations := [("r", [(0, 1)])] |}.
