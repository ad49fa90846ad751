"""The outcome of a check."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from .logic import Formula
from .states import StateSet

if TYPE_CHECKING:
    from .model import Model


class Result(_native.Handle):
    """A verdict with the states behind it. It is true if the formula holds."""

    model: Model
    """The model that was checked."""
    _formula: Formula  # keeps the functions of its rules, for states that are computed late

    @property
    def holds(self) -> bool:
        """Whether the formula is true at every judged state."""
        return _native.result_holds(self)

    @property
    def states(self) -> StateSet:
        """Every state at which the formula is true."""
        return _native.result_states(self)._of(self.model)

    @property
    def judged(self) -> StateSet:
        """The states that were judged."""
        return _native.result_judged(self)._of(self.model)

    @property
    def judged_only_fair(self) -> bool:
        """Whether only states with a fair path were judged, as for CTL and LTL on an SMV model."""
        return _native.result_judged_only_fair(self)

    @property
    def failing(self) -> StateSet:
        """Judged states at which the formula is false: at least one, unless it holds."""
        return _native.result_failing(self)._of(self.model)

    @property
    def value(self) -> str | None:
        """The answer to a `compute` specification: digits, infinity or undefined."""
        return _native.result_value(self)

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        if self.value or self.holds:
            return f"<Result: {self.value or 'holds'}>"
        return f"<Result: fails at {next(iter(self.failing))!r}>"


_native.register("result", Result)
