"""Why a formula holds or fails."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._listing import State
from .expr import Expr
from .logic import Formula
from .picture import Drawable, Picture

if TYPE_CHECKING:
    from .model import Model

_KINDS = ("formula", "expression", "path", "lasso", "dead end", "remark")
_HOLDS, _IS_CUT, _OF_EVERY, _IS_LOCAL = 1, 2, 4, 8
_MAX_STEPS_SHOWN = 100


def _present(number: int) -> int | None:
    return number if number <= sys.maxsize else None


class Step(NamedTuple):
    """One move in the model."""

    source: State
    relation: str
    target: State


@dataclass(frozen=True, repr=False)
class Reason:
    """One node of an explanation. str() shows the tree from here down."""

    _explanation: Explanation
    _number: int

    @property
    def kind(self) -> str:
        """One of formula, expression, path, lasso, dead end and remark."""
        return _KINDS[_native.explanation_kind(self._explanation, self._number)]

    @property
    def text(self) -> str:
        """Its subformula, expression, relation or remark."""
        return _native.explanation_text(self._explanation, self._number)

    @property
    def expr(self) -> Expr | None:
        """The neat expression that it says is true or false."""
        return _native.explanation_expr(self._explanation, self._number)

    @property
    def holds(self) -> bool:
        """Whether its subformula or expression is true at its state."""
        return self._has(_HOLDS)

    @property
    def is_cut(self) -> bool:
        """Whether open() may give it more children."""
        return self._has(_IS_CUT)

    @property
    def of_every(self) -> bool:
        """Whether a step to it is one of all that had to be tried, rather than a witness."""
        return self._has(_OF_EVERY)

    @property
    def is_local(self) -> bool:
        """Whether it is about a submodel, a redefined name or a bound variable."""
        return self._has(_IS_LOCAL)

    @property
    def state(self) -> State:
        """The state that it speaks of, at the end of its steps."""
        return self._states([_native.explanation_step_count(self._explanation, self._number)])[0]

    @property
    def steps(self) -> list[Step]:
        """The moves that lead to its state."""
        count = _native.explanation_step_count(self._explanation, self._number)
        states = self._states(range(count + 1))
        relation = partial(_native.explanation_relation, self._explanation, self._number)
        return list(map(Step, states, map(relation, range(count)), states[1:]))

    @property
    def loop(self) -> int | None:
        """In a lasso, the position of the step that follows the last."""
        return _present(_native.explanation_loop(self._explanation, self._number))

    @property
    def children(self) -> list[Reason]:
        """The reasons that it rests on, as far as it is open."""
        tree = self._explanation
        return [Reason(tree, _native.explanation_child(tree, self._number, i))
                for i in range(_native.explanation_child_count(tree, self._number))]

    @property
    def same_as(self) -> Reason | None:
        """An earlier reason that says the same, and has the children."""
        number = _present(_native.explanation_same_as(self._explanation, self._number))
        return None if number is None else Reason(self._explanation, number)

    def open(self, count: int = 100) -> None:
        """Adds about `count` reasons here and below, the nearest first."""
        _native.explanation_open(self._explanation, self._number, count)

    def to_dict(self) -> Any:
        """The tree from here down, as `gmc explain --json` gives it."""
        return json.loads(_native.explanation_json(self._explanation, self._number))

    def _has(self, flag: int) -> bool:
        return bool(_native.explanation_flags(self._explanation, self._number) & flag)

    def _states(self, after_steps: Iterable[int]) -> Sequence[State]:
        name = partial(_native.explanation_state, self._explanation, self._number)
        return self._explanation.model._states_named(list(map(name, after_steps)))

    def __str__(self) -> str:
        text = _native.explanation_print(self._explanation, self._number, _MAX_STEPS_SHOWN)
        return text.rstrip("\n")

    def __repr__(self) -> str:
        return f"<Reason: {self.kind} {self.text!r} at {self.state!r}>"


class Explanation(_native.Handle, Drawable):
    """A tree of reasons for a verdict at one state: one where the formula fails, if any does."""

    model: Model
    """The model that was checked."""
    _formula: Formula  # keeps the functions of its rules, for reasons that are opened later

    @property
    def holds(self) -> bool:
        """The verdict."""
        return _native.explanation_holds(self)

    @property
    def root(self) -> Reason:
        """The reason for the whole formula."""
        return Reason(self, 0)

    @property
    def trace(self) -> Reason:
        """The path or lasso that joins the witnesses from the root down."""
        return Reason(self, _native.explanation_trace(self))

    def draw(self, max_states: int = 0) -> Picture:
        """The model, with the steps that the explanation takes; by default at most 40 states."""
        return Picture(_native.draw_explanation(self, max_states))

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return str(self.root)


_native.register("explanation", Explanation)
