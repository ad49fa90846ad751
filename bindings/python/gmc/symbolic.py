"""Symbolic models: states are assignments to variables, and sets and relations are terms."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, Literal, Union

from . import _native
from .context import Option, current_context
from .model import Model

Value = Union["Term", bool, int, str, Iterable[Any]]
Role = Literal["state", "input", "parameter"]

_ROLES = ("state", "input", "parameter")


class Op(IntEnum):
    """The operations on terms. The header gmc/symbolic.h gives the operands of each."""

    NEXT = 0
    NOT = 1
    AND = 2
    OR = 3
    XOR = 4
    IFF = 5
    IMPLIES = 6
    IF = 7
    EQUAL = 8
    NOT_EQUAL = 9
    LESS = 10
    LESS_EQUAL = 11
    GREATER = 12
    GREATER_EQUAL = 13
    NEGATE = 14
    ADD = 15
    SUBTRACT = 16
    MULTIPLY = 17
    DIVIDE = 18
    MODULO = 19
    ABS = 20
    MIN = 21
    MAX = 22
    UNION = 23
    RANGE = 24
    IN = 25
    SHIFT_LEFT = 26
    SHIFT_RIGHT = 27
    CONCATENATE = 28
    SELECT = 29
    RESIZE = 30
    TO_BOOLEAN = 31
    TO_INTEGER = 32
    TO_UNSIGNED = 33
    TO_SIGNED = 34


def _infix(op: Op) -> Callable[[Term, Value], Term]:
    return lambda left, right: left.builder.apply(op, left, right)


def _reflected(op: Op) -> Callable[[Term, Value], Term]:
    return lambda right, left: right.builder.apply(op, left, right)


class Term:
    """A value that depends on the variables. Python's operators make new terms, with `&`, `|` and
    `~` for and, or and not. Unlike Python's, `//` truncates towards zero and `%` goes with it.

    An operand may also be a bool, an int, a str for a symbol, or a range or collection for a set.
    """

    def __init__(self, builder: Symbolic, number: int) -> None:
        self.builder = builder
        self._number = number

    @property
    def next(self) -> Term:
        """Its value after the step."""
        return self.builder.apply(Op.NEXT, self)

    def implies(self, other: Value) -> Term:
        """False only where this is true and the other false."""
        return self.builder.apply(Op.IMPLIES, self, other)

    def choose(self, then: Value, otherwise: Value) -> Term:
        """`then` where this is true, and `otherwise` elsewhere."""
        return self.builder.apply(Op.IF, self, then, otherwise)

    def is_in(self, values: Value) -> Term:
        """Whether it is one of the values."""
        return self.builder.apply(Op.IN, self, values)

    __and__, __rand__ = _infix(Op.AND), _reflected(Op.AND)
    __or__, __ror__ = _infix(Op.OR), _reflected(Op.OR)
    __xor__, __rxor__ = _infix(Op.XOR), _reflected(Op.XOR)
    __add__, __radd__ = _infix(Op.ADD), _reflected(Op.ADD)
    __sub__, __rsub__ = _infix(Op.SUBTRACT), _reflected(Op.SUBTRACT)
    __mul__, __rmul__ = _infix(Op.MULTIPLY), _reflected(Op.MULTIPLY)
    __floordiv__, __rfloordiv__ = _infix(Op.DIVIDE), _reflected(Op.DIVIDE)
    __mod__, __rmod__ = _infix(Op.MODULO), _reflected(Op.MODULO)
    __lshift__, __rshift__ = _infix(Op.SHIFT_LEFT), _infix(Op.SHIFT_RIGHT)
    __lt__, __le__ = _infix(Op.LESS), _infix(Op.LESS_EQUAL)
    __gt__, __ge__ = _infix(Op.GREATER), _infix(Op.GREATER_EQUAL)

    def __eq__(self, other: Value) -> Term:  # type: ignore[override]
        return self.builder.apply(Op.EQUAL, self, other)

    def __ne__(self, other: Value) -> Term:  # type: ignore[override]
        return self.builder.apply(Op.NOT_EQUAL, self, other)

    def __invert__(self) -> Term:
        return self.builder.apply(Op.NOT, self)

    def __neg__(self) -> Term:
        return self.builder.apply(Op.NEGATE, self)

    def __abs__(self) -> Term:
        return self.builder.apply(Op.ABS, self)

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value: write &, | and ~ for and, or and not, "
                        "with brackets round each comparison")


class Symbolic(_native.Handle):
    """Builds one symbolic model: declare variables, say what terms over them mean, and finish.

    A variable's role is "state", "input" (chosen freely in each step) or "parameter" (kept fixed
    by every relation). Declare together what belongs together: it seeds the order of the BDDs.
    """

    def __new__(cls) -> Symbolic:
        return _native.symbolic_new(current_context())

    def boolean(self, name: str, role: Role = "state") -> Term:
        """Declares a Boolean variable. Unless it is an input, it is a letter too."""
        return Term(self, _native.symbolic_add_boolean(self, name, _role(role)))

    def integer(self, name: str, low: int, high: int, role: Role = "state") -> Term:
        """Declares a variable over the integers from `low` to `high`, both included."""
        return Term(self, _native.symbolic_add_range(self, name, _role(role), low, high))

    def enumeration(self, name: str, values: Iterable[str | int], role: Role = "state") -> Term:
        """Declares a variable over symbols and integers."""
        numbers = self._numbers(values)
        return Term(self, _native.symbolic_add_enumeration(self, name, _role(role), numbers,
                                                           len(numbers)))

    def word(self, name: str, width: int, signed: bool = False, role: Role = "state") -> Term:
        """Declares a variable over the words of `width` bits."""
        return Term(self, _native.symbolic_add_word(self, name, _role(role), width, signed))

    def word_constant(self, value: int, width: int, signed: bool = False) -> Term:
        """The word with the low `width` bits of a 64-bit `value`."""
        if value < 0 and width > 64:
            return -self.word_constant(-value, width, signed)
        bits = value + 2**64 if value < 0 else value
        return Term(self, _native.term_word(self, width, signed, bits))

    def apply(self, op: Op, *operands: Value) -> Term:
        """Applies any operation, such as Op.AND or Op.ADD to many operands at once."""
        return Term(self, _native.term_apply(self, op, self._numbers(operands), len(operands)))

    def domain(self, condition: Value) -> None:
        """Admits only the states that meet the condition."""
        _native.symbolic_add_domain(self, self._number(condition))

    def initial(self, condition: Value) -> None:
        """The initial states are those that meet every condition given here."""
        _native.symbolic_add_initial(self, self._number(condition))

    def letter(self, name: str, condition: Value) -> None:
        """Makes a letter true at the states that meet the condition."""
        _native.symbolic_add_letter(self, name, self._number(condition))

    def constraint(self, relation: str, condition: Value) -> None:
        """Makes every step of the relation meet a condition on current and next values."""
        _native.symbolic_add_constraint(self, relation, self._number(condition))

    def alternative(self, relation: str, condition: Value, changed: Iterable[Term]) -> None:
        """Gives the relation one way to step, in which only the variables `changed` may change."""
        numbers = self._numbers(changed)
        _native.symbolic_add_alternative(self, relation, self._number(condition), numbers,
                                         len(numbers))

    def observer(self, relation: str, observed: Iterable[Term]) -> None:
        """Relates the states that agree on the variables that an agent observes."""
        numbers = self._numbers(observed)
        _native.symbolic_add_observer(self, relation, numbers, len(numbers))

    def justice(self, condition: Value) -> None:
        """A path is fair only if the condition holds infinitely often."""
        _native.symbolic_add_justice(self, self._number(condition))

    def compassion(self, request: Value, response: Value) -> None:
        """A path is fair only if `response` holds infinitely often or `request` does not."""
        _native.symbolic_add_compassion(self, self._number(request), self._number(response))

    def finish(self, *, reachable: bool = False, **options: Option) -> Model:
        """The model. With `reachable`, its states are those that the initial ones lead to."""
        if reachable:
            _native.symbolic_keep_reachable(self)
        return self.context._run(lambda: _native.symbolic_finish(self), options)

    def _numbers(self, values: Iterable[Value]) -> array[int]:
        return array("Q", map(self._number, values))

    def _number(self, value: Value) -> int:
        if isinstance(value, Term):
            return value._number
        if isinstance(value, bool):
            return _native.term_boolean(self, value)
        if isinstance(value, str):
            return _native.term_symbol(self, value)
        if isinstance(value, range) and value.step == 1:
            return self.apply(Op.RANGE, value.start, value.stop - 1)._number
        if isinstance(value, Iterable):
            return self.apply(Op.UNION, *value)._number
        return _native.term_integer(self, value)


def _role(role: Role) -> int:
    if role not in _ROLES:
        raise ValueError(f"a role is one of {_ROLES}, not {role!r}")
    return _ROLES.index(role)


_native.register("symbolic", Symbolic)
