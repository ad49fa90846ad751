(** * Finite models, and a checker that is proved to agree with [holds] *)

From Coq Require Import Bool Fin List PeanoNat Setoid String.
From Gmc Require Import Kripke.
Import ListNotations.

(** The worlds are the numbers below [size]. A name that is not listed is empty. *)
Record finite : Set := {
  size : nat;
  order : list (nat * nat);
  letters : list (string * list nat);
  relations : list (string * list (nat * nat))
}.

Fixpoint lookup {A} (name : string) (table : list (string * list A)) : list A :=
  match table with
  | [] => []
  | (key, items) :: rest => if String.eqb name key then items else lookup name rest
  end.

Lemma lookup_listed {A} name (table : list (string * list A)) :
  lookup name table = [] \/ In name (map fst table).
Proof.
  induction table as [|[key items] rest IH]; simpl; auto.
  destruct (String.eqb_spec name key); intuition.
Qed.

Fixpoint below (n : nat) : list (Fin.t n) :=
  match n with 0 => [] | S m => F1 :: map FS (below m) end.

Lemma below_complete n (w : Fin.t n) : In w (below n).
Proof. induction w; simpl; auto using in_map. Qed.

Fixpoint number {n} (w : Fin.t n) : nat :=
  match w with F1 => 0 | FS v => S (number v) end.

Section Checker.
  Variables (L : logic) (F : finite).
  Notation W := (Fin.t (size F)).

  Definition paired (pairs : list (nat * nat)) (w v : W) : bool :=
    existsb (fun pair => Nat.eqb (fst pair) (number w) && Nat.eqb (snd pair) (number v)) pairs.

  Definition precedesb := paired (order F).
  Definition relatedb name := paired (lookup name (relations F)).
  Definition valuationb p (w : W) := existsb (Nat.eqb (number w)) (lookup p (letters F)).

  Definition model_of : model := {|
    world := W;
    precedes w v := precedesb w v = true;
    related name w v := relatedb name w v = true;
    valuation p w := valuationb p w = true
  |}.

  Definition every (test : W -> bool) := forallb test (below (size F)).
  Definition some (test : W -> bool) := existsb test (below (size F)).

  Lemma every_spec test : every test = true <-> forall w, test w = true.
  Proof. unfold every. rewrite forallb_forall. split; auto using below_complete. Qed.

  Lemma some_spec test : some test = true <-> exists w, test w = true.
  Proof.
    unfold some. rewrite existsb_exists. split.
    - intros (w & _ & H). eauto.
    - intros (w & H). eauto using below_complete.
  Qed.

  (** The same test from a table, so that nested modalities take polynomial time. *)
  Definition tabulate (test : W -> bool) : W -> bool :=
    let members := filter test (below (size F)) in fun w => existsb (Fin.eqb w) members.

  Lemma tabulate_spec test w : tabulate test w = true <-> test w = true.
  Proof.
    unfold tabulate. rewrite existsb_exists. setoid_rewrite filter_In. setoid_rewrite Fin.eqb_eq.
    split.
    - intros (v & (_ & H) & ->). exact H.
    - eauto using below_complete.
  Qed.

  Definition henceforthb (test : W -> bool) : W -> bool :=
    match L with
    | km => tabulate test
    | jm => tabulate (fun w => every (fun v => implb (precedesb w v) (test v)))
    end.

  Lemma henceforthb_spec test (P : W -> Prop) w :
    (forall v, test v = true <-> P v) -> henceforthb test w = true <-> henceforth L model_of w P.
  Proof.
    intros H. unfold henceforthb, henceforth. destruct L; rewrite tabulate_spec; [apply H|].
    rewrite every_spec. setoid_rewrite implb_true_iff. setoid_rewrite H. reflexivity.
  Qed.

  Fixpoint holdsb (f : formula) : W -> bool :=
    match f with
    | Letter p => valuationb p
    | Bottom => fun _ => false
    | Top => fun _ => true
    | Not a => let a := holdsb a in henceforthb (fun v => negb (a v))
    | And a b => let a := holdsb a in let b := holdsb b in fun w => a w && b w
    | Or a b => let a := holdsb a in let b := holdsb b in fun w => a w || b w
    | Implies a b =>
        let a := holdsb a in let b := holdsb b in henceforthb (fun v => implb (a v) (b v))
    | Dia r a =>
        let r := stepsb r in let a := holdsb a in tabulate (fun w => some (fun v => r w v && a v))
    | Box r a =>
        let r := stepsb r in let a := holdsb a in
        henceforthb (fun v => every (fun u => implb (r v u) (a u)))
    | Somewhere a => let found := some (holdsb a) in fun _ => found
    | Elsewhere a =>
        let a := holdsb a in tabulate (fun w => some (fun v => negb (Fin.eqb w v) && a v))
    end
  with stepsb (r : program) : W -> W -> bool :=
    match r with
    | Rel name => relatedb name
    | Then r s =>
        let r := stepsb r in let s := stepsb s in fun w v => some (fun u => r w u && s u v)
    | Both r s => let r := stepsb r in let s := stepsb s in fun w v => r w v && s w v
    | Test a => let a := holdsb a in fun w v => Fin.eqb w v && a w
    end.

  Lemma negb_spec b : negb b = true <-> b <> true.
  Proof. destruct b; simpl; intuition discriminate. Qed.

  (** Turns a statement about the checker's Booleans into the proposition that they decide. *)
  Ltac reflect :=
    repeat first
      [ setoid_rewrite tabulate_spec | setoid_rewrite every_spec | setoid_rewrite some_spec
      | setoid_rewrite negb_spec | setoid_rewrite andb_true_iff | setoid_rewrite orb_true_iff
      | setoid_rewrite implb_true_iff | setoid_rewrite Fin.eqb_eq ].

  Opaque tabulate every some negb.

  Theorem holdsb_spec f : forall w, holdsb f w = true <-> holds L model_of f w.
  Proof.
    induction f using formula_induction
      with (P0 := fun r => forall w v, stepsb r w v = true <-> steps L model_of r w v);
      intros; cbn [holdsb stepsb holds steps]; try (apply henceforthb_spec; intro); reflect;
      repeat match goal with IH : forall _, _ |- _ => setoid_rewrite IH; clear IH end;
      easy.
  Qed.

  Definition birelationalb : bool :=
    every (fun w => precedesb w w)
    && every (fun w => every (fun v => every (fun u =>
         implb (precedesb w v) (implb (precedesb v u) (precedesb w u)))))
    && forallb (fun p => every (fun w => every (fun v =>
         implb (precedesb w v) (implb (valuationb p w) (valuationb p v)))))
       (map fst (letters F))
    && forallb (fun r => every (fun w => every (fun w' => every (fun v =>
         implb (precedesb w w') (implb (relatedb r w v)
           (some (fun v' => relatedb r w' v' && precedesb v v')))))))
       (map fst (relations F))
    && forallb (fun r => every (fun w => every (fun v => every (fun v' =>
         implb (relatedb r w v) (implb (precedesb v v')
           (some (fun w' => precedesb w w' && relatedb r w' v')))))))
       (map fst (relations F)).

  Lemma valuation_listed p w : valuationb p w = true -> In p (map fst (letters F)).
  Proof. unfold valuationb. now destruct (lookup_listed p (letters F)) as [->|]. Qed.

  Lemma related_listed r w v : relatedb r w v = true -> In r (map fst (relations F)).
  Proof. unfold relatedb. now destruct (lookup_listed r (relations F)) as [->|]. Qed.

  Lemma birelationalb_sound : birelationalb = true -> birelational model_of.
  Proof.
    unfold birelationalb. rewrite !andb_true_iff, !forallb_forall. reflect.
    intros ((((Hrefl & Htrans) & Hpersist) & Hrepeat) & Hlift).
    split; simpl; eauto using valuation_listed, related_listed.
  Qed.

  Transparent tabulate every some negb.

  Definition admitsb : bool := match L with km => true | jm => birelationalb end.

  (** The worlds at which [f] holds. *)
  Definition worlds (f : formula) : list nat := map number (filter (holdsb f) (below (size F))).

  Definition refutes (f : formula) : bool := admitsb && negb (every (holdsb f)).

  Theorem refutes_sound f : refutes f = true -> ~ valid L f.
  Proof.
    unfold refutes. rewrite andb_true_iff, negb_spec, every_spec.
    intros (Hadmits & Hfails) Hvalid. apply Hfails. intro w. apply holdsb_spec, Hvalid.
    unfold admitsb in Hadmits. destruct L; simpl; auto using birelationalb_sound.
  Qed.
End Checker.
