(** * Kripke semantics for km and jm

    The formulas and their meaning follow the rule tables km.logic and jm.logic. *)

From Coq Require Import String.

Inductive formula : Set :=
| Letter (p : string)
| Bottom
| Top
| Not (a : formula)
| And (a b : formula)
| Or (a b : formula)
| Implies (a b : formula)
| Dia (r : program) (a : formula)
| Box (r : program) (a : formula)
| Somewhere (a : formula)
| Elsewhere (a : formula)
with program : Set :=
| Rel (name : string)
| Then (r s : program)
| Both (r s : program)
| Test (a : formula).

Scheme formula_induction := Induction for formula Sort Prop
with program_induction := Induction for program Sort Prop.

Definition Iff (a b : formula) := And (Implies a b) (Implies b a).

(** Classical and intuitionistic (Simpson's) multi-modal logic. *)
Inductive logic : Set := km | jm.

(** Only jm looks at [precedes], which its table calls [le]. *)
Record model : Type := {
  world : Type;
  precedes : world -> world -> Prop;
  related : string -> world -> world -> Prop;
  valuation : string -> world -> Prop
}.

Section Semantics.
  Variables (L : logic) (M : model).

  (** The one difference: jm asks negations, implications and boxes of every later world. *)
  Definition henceforth (w : world M) (P : world M -> Prop) : Prop :=
    match L with
    | km => P w
    | jm => forall v, precedes M w v -> P v
    end.

  Fixpoint holds (f : formula) (w : world M) : Prop :=
    match f with
    | Letter p => valuation M p w
    | Bottom => False
    | Top => True
    | Not a => henceforth w (fun v => ~ holds a v)
    | And a b => holds a w /\ holds b w
    | Or a b => holds a w \/ holds b w
    | Implies a b => henceforth w (fun v => holds a v -> holds b v)
    | Dia r a => exists v, steps r w v /\ holds a v
    | Box r a => henceforth w (fun v => forall u, steps r v u -> holds a u)
    | Somewhere a => exists v, holds a v
    | Elsewhere a => exists v, w <> v /\ holds a v
    end
  with steps (r : program) (w v : world M) : Prop :=
    match r with
    | Rel name => related M name w v
    | Then r s => exists u, steps r w u /\ steps s u v
    | Both r s => steps r w v /\ steps s w v
    | Test a => w = v /\ holds a w
    end.
End Semantics.

(** The frame conditions of jm. *)
Record birelational (M : model) : Prop := {
  precedes_refl : forall w, precedes M w w;
  precedes_trans : forall w v u, precedes M w v -> precedes M v u -> precedes M w u;
  letters_persist : forall p w v, precedes M w v -> valuation M p w -> valuation M p v;
  steps_repeat : forall r w w' v,
    precedes M w w' -> related M r w v -> exists v', related M r w' v' /\ precedes M v v';
  successors_lift : forall r w v v',
    related M r w v -> precedes M v v' -> exists w', precedes M w w' /\ related M r w' v'
}.

Definition admits (L : logic) (M : model) : Prop :=
  match L with km => True | jm => birelational M end.

Definition valid (L : logic) (f : formula) : Prop :=
  forall M, admits L M -> forall w, holds L M f w.

(** ** Notation: a string is a letter or a relation, as its place decides. *)

Coercion Letter : string >-> formula.
Coercion Rel : string >-> program.

Declare Scope modal_scope.
Delimit Scope modal_scope with modal.
Bind Scope modal_scope with formula program.
Arguments valid L f%modal.

Notation "~ a" := (Not a) : modal_scope.
Notation "a /\ b" := (And a b) : modal_scope.
Notation "a \/ b" := (Or a b) : modal_scope.
Notation "a -> b" := (Implies a b) : modal_scope.
Notation "a <-> b" := (Iff a b) : modal_scope.
Notation "<< r >> a" := (Dia r a) (at level 75, r at level 0, right associativity) : modal_scope.
Notation "[[ r ]] a" := (Box r a) (at level 75, r at level 0, right associativity) : modal_scope.
