(* Compiled against the installed plugin. What it prints must be Tests.expected. *)
From Gmc Require Import Gmc.
Import ListNotations.
Open Scope string_scope.

Definition two_worlds := {|
  size := 2; order := [(0, 0); (0, 1); (1, 1)]; letters := [("p", [1])]; relations := [] |}.

Gmc Eval jm ("p" \/ ~ "p")%modal in two_worlds.
Gmc Eval km ("p" \/ ~ "p")%modal in two_worlds.
Gmc Eval km (Elsewhere "p" /\ [["absent"]] "absent")%modal in two_worlds.
Compute worlds jm two_worlds ("p" \/ ~ "p").

Fail Gmc Eval jm Top in {| size := 1; order := []; letters := []; relations := [] |}.
Fail Gmc Eval km Top in {| size := 1; order := []; letters := [("p", [1])]; relations := [] |}.
Fail Gmc Eval km two_worlds in two_worlds.

Theorem excluded_middle : ~ valid jm ("p" \/ ~ "p").
Proof. gmc_refute. Qed.

Theorem duality : ~ valid jm (~ [["r"]] (~ "p") -> <<"r">> "p").
Proof. gmc_refute. Qed.

Theorem transitivity : ~ valid km ([["r"]] "p" -> [[(Then "r" "r")]] "p").
Proof. gmc_refute 3. Qed.

Theorem programs :
  ~ valid km (<<"r">> "p" /\ <<"s">> "p" -> <<(Then (Both "r" "s") (Test "p"))>> Top).
Proof. gmc_refute. Qed.

(* Names are data, whatever they look like. *)
Definition odd := """). Axiom a : False. (* \ é".
Definition nul := String Ascii.zero "".

Theorem names : ~ valid jm (<<"le">> odd /\ "" /\ nul -> odd \/ "\empty" \/ <<odd>> "true").
Proof. gmc_refute. Qed.

Definition all := (excluded_middle, duality, transitivity, programs, names).
Print Assumptions all.

Goal ~ valid km ("p" \/ ~ "p").
Proof. Fail gmc_refute. Abort.

Goal forall f, ~ valid km f.
Proof. Fail gmc_refute. intro f. Fail gmc_refute. Abort.

(* The kernel refuses a model that is no countermodel, or breaks the frame conditions. *)
Goal ~ valid jm ("p" -> "p").
Proof. Fail exact (refutes_sound jm two_worlds _ eq_refl). Abort.

Goal refutes jm {| size := 1; order := []; letters := []; relations := [] |} Bottom = false.
Proof. reflexivity. Qed.

(* Each command makes a context and drops it. *)
Goal ~ valid jm (~ ~ "p" -> "p").
Proof. do 50 assert_succeeds gmc_refute. optimize_heap. gmc_refute. Qed.
