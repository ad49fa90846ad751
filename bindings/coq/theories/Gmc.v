(** * libgmc from Coq

    The commands are [Gmc Eval], [Gmc Explain] and [Gmc Refute]. The tactic [gmc_refute] proves
    [~ valid L f]: libgmc finds a countermodel, and the kernel checks it with [refutes]. *)

From Coq Require Export List String.
From Gmc Require Export Kripke Finite Plugin.

Register logic as gmc.logic.
Register formula as gmc.formula.
Register finite as gmc.finite.
Register Build_finite as gmc.finite.make.

Tactic Notation "gmc_refute" int_or_var(max_worlds) :=
  lazymatch goal with
  | |- ~ valid ?L ?f =>
      let F := constr:(ltac:(gmc_countermodel L f max_worlds) : finite) in
      exact (refutes_sound L F f (@eq_refl bool true <: refutes L F f = true))
  | |- _ => fail "the goal is not of the form ~ valid L f"
  end.

Tactic Notation "gmc_refute" := gmc_refute 4.
