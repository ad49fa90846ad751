"""Countermodels, for any logic."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from . import _native
from ._listing import State
from .context import Context, Option, _context_of
from .logic import Formula, Logic, LogicLike, _formula_in
from .model import Model
from .picture import Drawable, Picture


@dataclass(frozen=True)
class Countermodel(Drawable):
    """A model, and its state at which a formula fails or two logics differ."""

    model: Model
    state: State
    holds_in: Logic | None = None
    """After compare(): the logic in which the formula is true there."""

    def draw(self) -> Picture:
        """The model, with that state shaded."""
        return self.model.draw(marked=[self.state])


def _search(context: Context, start: Callable[[], _native.Handle], options: Mapping[str, Option],
            logics: tuple[Logic, Logic] | None = None) -> Countermodel | None:
    search = context._run(start, options)
    if not _native.search_found(search):
        return None
    holds_in = logics[0 if _native.search_first_holds(search) else 1] if logics else None
    return Countermodel(_native.search_model(search), _native.search_state(search), holds_in)


def refute(formula: Formula | str, logic: LogicLike | None = None, *, max_states: int = -1,
           max_auxiliary: int = -1, **options: Option) -> Countermodel | None:
    """The smallest model of the logic in which the formula fails.

    None says only that there is none within the bounds, which are 4 states by default.
    """
    context = _context_of([formula, logic])
    parsed = _formula_in(context, formula, logic)
    return _search(context, lambda: _native.refute(parsed, max_states, max_auxiliary), options)


def compare(formula: Formula | str, first: LogicLike, second: LogicLike, *, max_states: int = -1,
            max_auxiliary: int = -1, **options: Option) -> Countermodel | None:
    """The smallest model of both logics with a state at which they disagree on the formula."""
    context = _context_of([formula, first, second])
    one, other = (_formula_in(context, formula, logic) for logic in (first, second))
    return _search(context, lambda: _native.compare(one, other, max_states, max_auxiliary), options,
                   (one.logic, other.logic))


def refute_on(frame: Model, formula: Formula | str, logic: LogicLike | None = None,
              **options: Option) -> Countermodel | None:
    """The frame with a valuation under which the formula fails; None if it is valid there."""
    parsed = _formula_in(frame.context, formula, logic, frame.default_logic)
    found = _search(frame.context, lambda: _native.valid(frame, parsed), options)
    if found is None:
        return None
    found.model._labels = frame._labels
    return Countermodel(found.model, frame._states_named([str(found.state)])[0])


def valid(frame: Model, formula: Formula | str, logic: LogicLike | None = None,
          **options: Option) -> bool:
    """Whether the formula holds on the frame under every valuation."""
    return refute_on(frame, formula, logic, **options) is None
