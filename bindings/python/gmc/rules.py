"""Elimination rules written as Python functions."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeVar, get_type_hints, overload

from .expr import Expr

if TYPE_CHECKING:
    from .logic import Logic

Rel = Annotated[Expr, "rel"]
"""A relation, as a rule's parameter or result."""
Var = Annotated[Expr, "var"]
"""A variable for the rule to bind, which its other arguments may use."""
Nominal = Annotated[Expr, "nominal"]
"""A name of exactly one state."""
Group = Annotated[Expr, "group"]
"""A list of relations, which are its operands."""

RuleFunction = Callable[..., Expr]
F = TypeVar("F", bound=RuleFunction)

_KINDS: dict[object, str] = {Expr: "", int: ": int", Rel: ": rel", Var: ": var",
                             Nominal: ": nominal", Group: ": group"}


@dataclass(frozen=True)
class Spelling:
    """What the decorator says of a rule."""

    name: str | None = None
    notations: tuple[str, ...] = ()
    precedence: int = -1
    groups_right: bool = False


@overload
def rule(function: F, /) -> F: ...


@overload
def rule(*notations: str, name: str | None = None, precedence: int = -1,
         right: bool = False) -> Callable[[F], F]: ...


def rule(*notations: object, name: str | None = None, precedence: int = -1,
         right: bool = False) -> object:
    """Marks a function as a rule for Logic.define(), with patterns such as "_ -> _".

    The function gets its arguments converted, and returns an Expr. A parameter is a formula unless
    it is annotated int, Rel, Var, Nominal or Group; the result is one unless it is annotated Rel.
    A keyword-only parameter `logic` gets the logic in use. An infix pattern groups to the left
    unless `right`, and a higher `precedence` binds tighter.
    """
    def mark(function: F) -> F:
        patterns = tuple(pattern for pattern in notations if isinstance(pattern, str))
        # The function stays itself, so that it pickles as any other.
        setattr(function, "_gmc_spelling", Spelling(name, patterns, precedence, right))
        return function

    return mark(notations[0]) if notations and callable(notations[0]) else mark


class Rule:
    """A function, as one logic calls it."""

    def __init__(self, function: RuleFunction) -> None:
        self.function = function
        self.spelling: Spelling = getattr(function, "_gmc_spelling", Spelling())
        self.name = self.spelling.name or function.__name__
        parameters = inspect.signature(function).parameters
        self.takes_logic = ("logic" in parameters
                            and parameters["logic"].kind == inspect.Parameter.KEYWORD_ONLY)
        self.parameters = [p for p in parameters.values() if p.kind != p.KEYWORD_ONLY]
        self.hints = get_type_hints(function, include_extras=True)
        self.numbers = [i for i, p in enumerate(self.parameters) if self.hints.get(p.name) is int]

    def signature(self) -> str:
        """As a table writes it."""
        words = []
        for parameter in self.parameters:
            kind = _KINDS.get(self.hints.get(parameter.name, Expr))
            if kind is None or parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                raise TypeError(f"the rule {self.name} cannot take '{parameter}': each parameter "
                                "is one Expr, int, Rel, Var, Nominal or Group")
            words.append(parameter.name + kind)
        result = ": rel" if self.hints.get("return") == Rel else ""
        return f"{self.name}({', '.join(words)}){result}"

    def apply(self, logic: Logic, arguments: tuple[Expr, ...]) -> Expr:
        values: list[Expr | int] = [*arguments]
        for position in self.numbers:
            values[position] = arguments[position].number
        result = self.function(*values, **({"logic": logic} if self.takes_logic else {}))
        if not isinstance(result, Expr):
            raise TypeError(f"the rule {self.name} must return an Expr, not {result!r}")
        return result
