(** One model checker for every modal logic.

    Every value belongs to one {!Context.t}, and the garbage collector releases it. Threads take
    turns on a context. A call that fails raises {!Error} and leaves the context usable; a string
    with a NUL, or a number out of range, raises [Invalid_argument]. An exception from a rule, a
    progress function or a signal handler, such as [Sys.Break], comes out of the call as itself. *)

type cause =
  | Input  (** A table, formula, model or option is malformed. *)
  | Name  (** A name is unknown, or could mean two things. *)
  | Condition  (** The model breaks a frame condition of the logic. *)
  | Unsupported
  | Io
  | Misuse  (** Values of two contexts, and the like. *)
  | Callback  (** A rule gave an expression of the wrong sort. *)
  | Memory
  | Limit  (** A stated limit of size or nesting was passed. *)
  | Timeout
  | Interrupted
  | Internal

type error = {
  cause : cause;
  line : int;  (** From 1, or 0 if there is none. *)
  column : int;
  message : string;
  file : string;
  report : string;  (** All of it for a person, with a caret under the place. *)
}

exception Error of error

val version : string

type indices = (int32, Bigarray.int32_elt, Bigarray.c_layout) Bigarray.Array1.t
(** Positions of a listed model's elements, which the library reads and writes in place. *)

val indices : int array -> indices

(** Options, limits, progress and interruption. *)
module Context : sig
  type t

  val create : ?options:(string * string) list -> unit -> t
  (** The options include [engine], [timeout], [max-memory], [max-nodes] and [ignore-conditions]. *)

  val set_option : t -> string -> string -> unit
  val reset_option : t -> string -> unit

  val memory : t -> int
  (** The bytes that it holds now, with those of values that are not collected yet. *)

  val interrupt : t -> unit
  (** Stops the running call, or else the next long one. It never waits. *)

  val clear_interrupt : t -> unit

  val on_progress : t -> (task:string -> finished:int -> total:int -> bool) -> unit
  (** The function hears of long work, and stops it by returning [false]. It cannot use this
      context. Signal handlers run at those moments too: by default, every 20 ms. *)

  val take_warnings : t -> string list
end

(** Neat expressions: what rules produce, and what the engines evaluate. *)
module Expr : sig
  type t

  (** The header [gmc/expr.h] gives the operands of each. *)
  type kind =
    | Letter | Variable | Complement | Page | Book | Follow | Draft | Mu | Nu | Atleast | Here
    | Within | Let | State | Nominal | Next | Until | Previous | Since
    | Relation | Null | Square | Identity | Diversity | Any | Others | Except | Star | Negation
    | Compose | Meet | Union | Converse | Test
    | Number | Group | Node
    | Arc_in | Arc_step | Arc_tuple | Arc_equal | Arc_unequal | Arc_no

  val parse : ?values:(string * t) list -> Context.t -> string -> t
  (** Reads the language of rule bodies, in which each name of [values] stands for its value. *)

  val named : Context.t -> kind -> string -> t
  (** A letter, relation, node or variable. Each variable is a new one. *)

  val of_int : Context.t -> int -> t

  val make : Context.t -> kind -> t list -> t
  (** An expression of any other kind. *)

  val complement : t -> t

  val follow : t -> t list -> t
  (** [follow r sets] is [FP[r]{sets}]. *)

  val context : t -> Context.t
  val kind : t -> kind
  val name : t -> string option

  val to_int : t -> int
  (** The value of a number, or 0. *)

  val operands : t -> t list
  val equal : t -> t -> bool
  val simplify : t -> t
  val to_string : t -> string
end

(** Elimination rules with their notations and frame conditions. *)
module Logic : sig
  type t
  type rule
  type parameter = Formula | Rel | Int | Var | Nominal | Group

  val shipped : string list

  val load : Context.t -> string -> t
  (** The shipped logic of that name, or else the table at that path. *)

  val parse : ?source:string -> Context.t -> string -> t
  (** The logic of a table's text. Errors call the text [source]. *)

  val rule :
    ?notations:string list -> ?precedence:int -> ?right:bool -> string ->
    (t -> Expr.t array -> Expr.t) -> rule
  (** [rule "box(r: rel, a)" f] is a closure as a rule. [f] gets the logic in use and the converted
      arguments. Under a very deep formula it has 4 MB of stack. *)

  val define : ?name:string -> ?extends:t list -> ?table:string -> Context.t -> rule list -> t
  (** A logic from parents, lines of a table and closures. Each may use the rules of the others. *)

  val context : t -> Context.t
  val name : t -> string
  val rule_names : t -> string list

  val parameters : t -> string -> (string * parameter) list
  (** Those of the rule of that name. @raise Not_found if there is none. *)

  val notations : t -> string -> string list
  (** The patterns of that rule, such as [< _ > _]. @raise Not_found if there is none. *)

  val conditions : t -> string list
  (** The texts of its frame conditions. *)

  val to_string : t -> string
  (** Text that {!parse} reads. A logic with a closure has none. *)

  val apply : t -> string -> Expr.t list -> Expr.t
  (** Applies one of its rules to converted arguments. *)

  val relation : t -> string -> Expr.t
  (** Parses a relation in the logic's notation, and converts it. *)
end

(** Formulas of one logic, and the other arguments of its rules. *)
module Formula : sig
  type t
  type kind = Rule | Letter | Relation | Constant | Number | Group

  val parse : Logic.t -> string -> t

  val load : Logic.t -> string -> t list
  (** The formulas of a file, one a line. A file that ends in [.mcf] is one in mCRL2's syntax. *)

  val letter : Logic.t -> string -> t
  val relation : Logic.t -> string -> t

  val constant : Logic.t -> string -> t
  (** One of [null], [square], [identity], [diversity], [any] and [others]. *)

  val of_int : Logic.t -> int -> t
  val group : Logic.t -> t list -> t

  val apply : Logic.t -> string -> t list -> t
  (** The rule of that name, applied to operands. *)

  val logic : t -> Logic.t
  val kind : t -> kind
  val name : t -> string option

  val to_int : t -> int
  (** The value of a number, or 0. *)

  val operands : t -> t list

  val convert : t -> Expr.t
  (** The neat expression that the rules give, not simplified. *)

  val to_string : t -> string
end

(** Finite models, listed or symbolic. *)
module Model : sig
  type t

  val create :
    ?initial:string list -> ?letters:(string * string list) list ->
    ?relations:(string * (string * string) list) list -> Context.t -> string list -> t
  (** A listed model with these states. {!Builder} does more, and in bulk. *)

  val load : ?format:string -> Context.t -> string -> t
  (** Reads a file. The format is [json], [aut], [smv] or [smcdel]; by default the name tells. *)

  val parse : ?format:string -> ?source:string -> Context.t -> string -> t
  val to_json : t -> string
  val save_json : t -> string -> unit
  val context : t -> Context.t
  val is_symbolic : t -> bool

  val default_logic : t -> Logic.t
  (** Loads the shipped logic that suits the model's format. *)

  val letters : t -> string list
  val relations : t -> string list

  val enumerate : t -> t
  (** A listed model with the states, letters and relations of a symbolic one. *)
end

(** Builds a listed model. Its elements are numbered from 0: the states, then the auxiliary ones. *)
module Builder : sig
  type t
  type closure = Reflexive | Symmetric | Transitive

  val create : Context.t -> t
  val add_states : t -> string array -> unit

  val add_numbered_states : t -> int -> unit
  (** Adds that many states, each named by its position. *)

  val add_auxiliary : t -> string array -> unit
  val find : t -> string array -> indices
  val add_initial : t -> indices -> unit
  val add_letter : t -> string -> indices -> unit

  val add_tuples : ?arity:int -> t -> string -> indices -> unit
  (** Adds rows to a relation, one after another. By default they are pairs. *)

  val add_pairs : t -> string -> (int * int) list -> unit
  val close : t -> string -> closure list -> unit

  val add_classes : t -> string -> int array list -> unit
  (** Adds classes to an equivalence. *)

  val finish : t -> Model.t
end

(** Reads a listed model back, by its elements' names. *)
module Listed : sig
  type relation =
    | Pairs of Builder.closure list  (** Its pairs are among the {!edges}. *)
    | Tuples of string list list  (** Of any arity but 2. *)
    | Classes of string list list

  val elements : Model.t -> string list
  (** In the order of their positions: the states, then the auxiliary ones. *)

  val letter : Model.t -> string -> string list

  val edges : Model.t -> (string * string * string) list
  (** The source, relation and target of each stored pair. Closures are not expanded. *)

  val relation : Model.t -> string -> relation
end

(** Builds a symbolic model, whose states are assignments to variables. *)
module Symbolic : sig
  type t
  type term

  type role =
    | State
    | Input  (** Chosen freely in each step. *)
    | Parameter  (** Kept fixed by every relation. *)

  (** The header [gmc/symbolic.h] gives the operands of each. *)
  type op =
    | Next | Not | And | Or | Xor | Iff | Implies | If | Equal | Not_equal | Less | Less_equal
    | Greater | Greater_equal | Negate | Add | Subtract | Multiply | Divide | Modulo | Abs | Min
    | Max | Union | Range | In | Shift_left | Shift_right | Concatenate | Select | Resize
    | To_boolean | To_integer | To_unsigned | To_signed

  val create : Context.t -> t

  (** {2 Variables} Declare together what belongs together: it seeds the order of the BDDs. *)

  val boolean : ?role:role -> t -> string -> term
  val range : ?role:role -> t -> string -> int -> int -> term
  val enumeration : ?role:role -> t -> string -> term list -> term
  val word : ?role:role -> ?signed:bool -> t -> string -> width:int -> term

  (** {2 Terms} *)

  val of_bool : t -> bool -> term
  val of_int : t -> int -> term
  val symbol : t -> string -> term
  val of_word : ?signed:bool -> t -> width:int -> int64 -> term
  val apply : t -> op -> term list -> term

  (** For a local open, as in [Infix.(next x = x + y)]. *)
  module Infix : sig
    val next : term -> term
    val not : term -> term
    val ( && ) : term -> term -> term
    val ( || ) : term -> term -> term
    val ( = ) : term -> term -> term
    val ( <> ) : term -> term -> term
    val ( < ) : term -> term -> term
    val ( <= ) : term -> term -> term
    val ( > ) : term -> term -> term
    val ( >= ) : term -> term -> term
    val ( + ) : term -> term -> term
    val ( - ) : term -> term -> term
    val ( * ) : term -> term -> term
    val ( / ) : term -> term -> term
    val ( mod ) : term -> term -> term
  end

  (** {2 What the terms mean} *)

  val add_domain : t -> term -> unit
  val add_initial : t -> term -> unit
  val add_letter : t -> string -> term -> unit

  val add_constraint : t -> string -> term -> unit
  (** Every step of the relation meets the condition. *)

  val add_alternative : t -> string -> changed:term list -> term -> unit
  (** One way for the relation to step, in which the other variables keep their values. *)

  val add_observer : t -> string -> term list -> unit
  (** Relates the states that agree on these variables. *)

  val add_justice : t -> term -> unit
  val add_compassion : t -> request:term -> response:term -> unit

  val finish : ?reachable:bool -> t -> Model.t
  (** With [reachable], the states are those that the initial ones lead to. *)
end

(** Immutable sets of one model's states. A symbolic state is named by its assignment. *)
module States : sig
  type t

  val all : Model.t -> t
  val initial : Model.t -> t
  val of_list : Model.t -> string list -> t
  val of_indices : Model.t -> indices -> t
  val model : t -> Model.t
  val is_empty : t -> bool
  val mem : string -> t -> bool
  val subset : t -> t -> bool
  val equal : t -> t -> bool

  val count : t -> string
  (** The exact number of states, in decimal digits. *)

  val cardinal : t -> int
  (** @raise Failure if the number does not fit. *)

  val to_seq : t -> string Seq.t
  (** Lazy, so a set of any size gives its first states at once. *)

  val elements : t -> string list
  val to_indices : t -> indices
  val union : t -> t -> t
  val inter : t -> t -> t
  val diff : t -> t -> t
  val complement : t -> t

  val image : ?along:Expr.t -> t -> t
  (** The successors along a relation, by default [any]. *)

  val preimage : ?along:Expr.t -> t -> t
  val reach : ?along:Expr.t -> t -> t
end

(** Checking. The logic's frame conditions are checked first, once per model. *)
module Check : sig
  type t

  val run : ?at:States.t -> Model.t -> Formula.t -> t
  (** Judges the formula at the states [at], by default the initial ones. *)

  val holds : t -> bool
  val judged : t -> States.t

  val judged_only_fair : t -> bool
  (** Whether only states with a fair path were judged, as for CTL and LTL on an SMV model. *)

  val failing : t -> States.t
  (** Judged states at which the formula is false: at least one, unless it holds. *)

  val states : t -> States.t
  (** Every state at which the formula is true. *)

  val value : t -> string option
  (** The answer to a [compute] specification. *)

  val evaluate : Model.t -> Formula.t -> States.t
  val evaluate_expr : Model.t -> Expr.t -> States.t
  val conditions : Model.t -> Logic.t -> unit

  type spec = private { model : Model.t; index : int; kind : string; text : string }

  val specs : Model.t -> spec list
  (** The specifications that the model's file holds, in its order. *)

  val spec_formula : spec -> Formula.t
  (** Of a [compute], it says where the paths start. *)

  val run_spec : spec -> t
end

(** Why a formula holds or fails: a tree of reasons. *)
module Reason : sig
  type t
  type kind = Formula | Expression | Path | Lasso | Dead_end | Remark
  type step = { source : string; relation : string; target : string }

  val explain : ?at:States.t -> ?neat:bool -> Model.t -> Formula.t -> t
  (** The root, at a state where the formula fails if there is one. With [neat], the tree goes down
      to the parts of the rules' bodies. *)

  val explain_spec : ?neat:bool -> Check.spec -> t

  val verdict : t -> bool
  (** Of the check that the whole tree explains. *)

  val trace : t -> t
  (** The path or lasso that joins the tree's witnesses from the root down. *)

  val kind : t -> kind
  val text : t -> string

  val expr : t -> Expr.t option
  (** The neat expression that it says is true or false. *)

  val holds : t -> bool

  val of_every : t -> bool
  (** Whether a step to it is one of all that had to be tried, rather than a witness. *)

  val is_local : t -> bool
  (** Whether it is about a submodel, a redefined name or a bound variable. *)

  val state : t -> string

  val steps : t -> step list
  (** The moves that lead to its state. *)

  val loop : t -> int option
  (** In a lasso, the position of the step that follows the last. *)

  val children : t -> t list

  val same_as : t -> t option
  (** An earlier reason that says the same, and has the children. *)

  val is_cut : t -> bool
  (** Whether {!expand} may give it more children. *)

  val expand : ?count:int -> t -> unit
  val to_string : ?max_steps:int -> t -> string
  val to_json : t -> string
end

(** Countermodels, for any logic. [None] says only that there is none within the bounds. *)
module Search : sig
  type countermodel = { model : Model.t; state : string }

  val refute : ?max_states:int -> ?max_auxiliary:int -> Formula.t -> countermodel option
  (** The smallest model of the formula's logic in which it fails. The default bounds are 4. *)

  val compare :
    ?max_states:int -> ?max_auxiliary:int -> Formula.t -> Formula.t -> countermodel option
  (** The smallest model of both logics with a state at which just one of the two is true. *)

  val refute_on : Model.t -> Formula.t -> countermodel option
  (** The frame with a valuation under which the formula fails; [None] if it is valid there. *)
end

(** Pictures, in Graphviz's DOT language. *)
module Draw : sig
  val model : ?marked:States.t -> ?around:States.t -> ?max_states:int -> Model.t -> string
  val expr : Expr.t -> string
  val logic : Logic.t -> string
  val explanation : ?max_states:int -> Reason.t -> string
  val bdd : States.t -> string
  val relation_bdd : ?relation:Expr.t -> Model.t -> string
end
