"""Neat expressions: what rules produce, and what the engines evaluate."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from . import _native
from .context import Context, _context_of, current_context
from .picture import Drawable, Picture


class Sort(IntEnum):
    """What an expression denotes."""

    SET = 0
    RELATION = 1
    NUMBER = 2
    GROUP = 3
    NODE = 4
    ARC = 5


class Kind(IntEnum):
    """The form of an expression. The header gmc/expr.h gives the operands of each."""

    LETTER = 0
    VARIABLE = 1
    COMPLEMENT = 2
    PAGE = 3
    BOOK = 4
    FOLLOW = 5
    DRAFT = 6
    MU = 7
    NU = 8
    ATLEAST = 9
    HERE = 10
    WITHIN = 11
    LET = 12
    STATE = 13
    NOMINAL = 14
    NEXT = 15
    UNTIL = 16
    PREVIOUS = 17
    SINCE = 18
    RELATION = 32
    NULL = 33
    SQUARE = 34
    IDENTITY = 35
    DIVERSITY = 36
    ANY = 37
    OTHERS = 38
    EXCEPT = 39
    STAR = 40
    NEGATION = 41
    COMPOSE = 42
    MEET = 43
    UNION = 44
    CONVERSE = 45
    TEST = 46
    NUMBER = 56
    GROUP = 57
    NODE = 58
    ARC_IN = 64
    ARC_STEP = 65
    ARC_TUPLE = 66
    ARC_EQUAL = 67
    ARC_UNEQUAL = 68
    ARC_NO = 69


class Expr(_native.Handle, Drawable):
    """A neat expression. Equal ones compare equal, and `~`, `&` and `|` combine them.

    Expr("FP[r]{!a}", a=other) parses the language of rule bodies, in which each keyword
    argument stands for its value.
    """

    def __new__(cls, text: str, /, **values: Expr | int) -> Expr:
        context = _context_of(values.values())
        return _native.expr_parse_with(context, text, list(values),
                                       _operands(context, values.values()), len(values))

    @staticmethod
    def named(kind: Kind, name: str) -> Expr:
        """A letter, relation, node or variable, of any name. Each variable is a new one."""
        return _native.expr_new_named(current_context(), kind, name)

    @staticmethod
    def of(kind: Kind, *operands: Expr | int) -> Expr:
        """An expression of any other kind."""
        context = _context_of(operands)
        return _native.expr_new(context, kind, _operands(context, operands), len(operands))

    @property
    def kind(self) -> Kind:
        """Its form."""
        return Kind(_native.expr_get_kind(self))

    @property
    def sort(self) -> Sort:
        """What it denotes."""
        return Sort(_native.expr_get_sort(self))

    @property
    def name(self) -> str | None:
        """The name of a letter, relation, node or variable."""
        return _native.expr_name(self)

    @property
    def number(self) -> int:
        """The value of a number, or 0."""
        return _native.expr_number(self)

    @property
    def operands(self) -> tuple[Expr, ...]:
        """Its parts, in the order of its text."""
        return tuple(_native.expr_operand(self, i) for i in range(_native.expr_operand_count(self)))

    def simplify(self) -> Expr:
        """An optimised expression with the same meaning on every model."""
        return _native.expr_simplify(self)

    def draw(self) -> Picture:
        """The expression as pages and books."""
        return Picture(_native.draw_expr(self))

    def _combine(self, of_sets: Kind, of_relations: Kind, *operands: Expr) -> Expr:
        kind = of_relations if _native.expr_get_sort(self) == Sort.RELATION else of_sets
        return _native.expr_new(self.context, kind, operands, len(operands))

    def __invert__(self) -> Expr:
        return self._combine(Kind.COMPLEMENT, Kind.NEGATION, self)

    def __and__(self, other: Expr) -> Expr:
        return self._combine(Kind.PAGE, Kind.MEET, self, other)

    def __or__(self, other: Expr) -> Expr:
        return self._combine(Kind.BOOK, Kind.UNION, self, other)

    def __str__(self) -> str:
        return _native.expr_print(self)

    def __repr__(self) -> str:
        return f"Expr({str(self)!r})"


_native.register("expr", Expr)


def _operands(context: Context, values: Iterable[Expr | int]) -> list[Expr]:
    return [e if isinstance(e, Expr) else _native.expr_new_number(context, e) for e in values]


def page(*sets: Expr) -> Expr:
    """PG{...}: the intersection; of none, every state."""
    return Expr.of(Kind.PAGE, *sets)


def book(*sets: Expr) -> Expr:
    """BK{...}: the union; of none, no state."""
    return Expr.of(Kind.BOOK, *sets)


def follow(relation: Expr, *sets: Expr) -> Expr:
    """FP[R]{...}: the states with a successor that is in all the sets."""
    return Expr.of(Kind.FOLLOW, relation, *sets)
