"""Logics, and their formulas."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Union

from . import _native
from .context import Context, current_context
from .errors import UnknownNameError
from .expr import Expr, _operands
from .picture import Drawable, Picture
from .rules import Rule, RuleFunction

Path = str | os.PathLike[str]
Operand = Union["Formula", str, int, Iterable[Union["Formula", str]]]

_KINDS = ("rule", "letter", "relation", "constant", "number", "group")
_LETTER, _RELATION, _CONSTANT = 1, 2, 3
_PARAMETER_KINDS = ("formula", "rel", "int", "var", "nominal", "group")
_RELATION_PARAMETER = 1
_CONSTANTS = ("null", "square", "identity", "diversity", "any", "others")


def _gather(get: Callable[[int], str]) -> list[str]:
    """get(0), get(1) and so on, until there is none."""
    return list(itertools.takewhile(bool, map(get, itertools.count())))


_SHIPPED = dict(zip(_gather(_native.shipped_logic_name), _gather(_native.shipped_logic_summary)))
_rule_keys = itertools.count(1)


def shipped_logics() -> dict[str, str]:
    """The name of each shipped logic, with one line on it."""
    return dict(_SHIPPED)


class Logic(_native.Handle):
    """Elimination rules with their notations and frame conditions.

    Logic("jm") is a shipped logic, and Logic("mine.logic") a table in a file. Wherever a logic is
    asked for, such a name will do. A logic can be pickled if its rules' functions can.
    """

    _rules: tuple[Rule, ...] = ()
    _definition: tuple[str | None, tuple[Logic, ...], str] | None = None

    def __new__(cls, name_or_path: Path) -> Logic:
        return _logic_in(current_context(), name_or_path)

    @staticmethod
    def parse(table: str, source: str | None = None) -> Logic:
        """The logic of a table's text. Errors call the text `source`."""
        return _native.logic_parse(current_context(), table, source)

    @staticmethod
    def define(name: str | None = None, extends: LogicLike | Iterable[LogicLike] = (),
               table: str = "", rules: Iterable[RuleFunction] = ()) -> Logic:
        """A logic from parents, lines of a table, and functions: see the decorator rule()."""
        context = current_context()
        given = [extends] if isinstance(extends, (str, os.PathLike, Logic)) else extends
        parents = tuple(_logic_in(context, parent) for parent in given)
        own_rules = tuple(map(Rule, rules))
        builder = _native.logic_builder_new(context, name)
        for parent in parents:
            _native.logic_builder_extend(builder, parent)
        if table:
            _native.logic_builder_add_table(builder, table, None)
        for rule in own_rules:
            _add_rule(builder, rule)
        logic = _native.logic_builder_finish(builder)
        logic._rules, logic._definition = own_rules, (name, parents, table)
        return logic

    @property
    def name(self) -> str:
        """The name on its `logic` line."""
        return _native.logic_name(self)

    @property
    def table(self) -> str:
        """Text from which parse() makes the same logic. One with a function for a rule has none."""
        return _native.logic_text(self)

    @property
    def rules(self) -> list[str]:
        """The names of its rules, inherited ones first."""
        return _gather(partial(_native.logic_rule_name, self))

    @property
    def conditions(self) -> list[str]:
        """The texts of its frame conditions."""
        count = _native.logic_condition_count(self)
        return [_native.logic_condition_text(self, i) for i in range(count)]

    def parameters(self, rule: str) -> list[tuple[str, str]]:
        """The name of each of a rule's parameters, and its kind as a table writes it."""
        index = self._find(rule)
        names = _gather(partial(_native.logic_rule_parameter_name, self, index))
        return [(name, _PARAMETER_KINDS[_native.logic_rule_parameter_kind(self, index, position)])
                for position, name in enumerate(names)]

    def notations(self, rule: str) -> list[str]:
        """A rule's patterns, such as "< _ > _"."""
        return _gather(partial(_native.logic_rule_notation, self, self._find(rule)))

    def _find(self, rule: str) -> int:
        if (index := _native.logic_find_rule(self, rule)) > sys.maxsize:
            raise UnknownNameError(f"the logic {self.name} has no rule '{rule}'")
        return index

    def formula(self, text: str) -> Formula:
        """Parses a formula in the logic's notation."""
        formula = _native.formula_parse(self, text)
        formula._logic = self
        return formula

    def build(self, rule: str, *operands: Operand) -> Formula:
        """A formula from its parts, as in build("box", "r", build("not", "p")).

        A str is one of the model's names, whatever its characters, and a collection is a group.
        A constant relation, such as any, is built like a rule without operands.
        """
        index = _native.logic_find_rule(self, rule)
        if index > sys.maxsize and rule in _CONSTANTS and not operands:
            return _native.formula_new_named(self, _CONSTANT, rule)._keeping(self)
        parts = [self._part(operand, _native.logic_rule_parameter_kind(self, index, position))
                 for position, operand in enumerate(operands)]
        return _native.formula_new(self, rule, parts, len(parts))._keeping(self)

    def _part(self, operand: Operand, parameter: int) -> Formula:
        if isinstance(operand, Formula):
            return operand
        if isinstance(operand, str):
            kind = _RELATION if parameter == _RELATION_PARAMETER else _LETTER
            return _native.formula_new_named(self, kind, operand)
        if isinstance(operand, Iterable):
            members = [self._part(member, _RELATION_PARAMETER) for member in operand]
            return _native.formula_new_group(self, members, len(members))
        return _native.formula_new_number(self, operand)

    def load_formulas(self, path: Path) -> list[Formula]:
        """The formulas of a file, one a line. A file that ends in .mcf is one in mCRL2's syntax."""
        loaded = _native.formula_list_load(self, os.fsencode(path))
        return [_native.formula_list_at(loaded, i)._keeping(self)
                for i in range(_native.formula_list_count(loaded))]

    def relation(self, text: str) -> Expr:
        """Parses a relation in the logic's notation, and converts it."""
        return _native.logic_parse_relation(self, text)

    def apply(self, rule: str, *arguments: Expr | int) -> Expr:
        """Applies one of its rules to converted arguments."""
        return _native.logic_apply(self, rule, _operands(self.context, arguments), len(arguments))

    def draw(self) -> Picture:
        """Every rule, as pages and books."""
        return Picture(_native.draw_logic(self))

    def __reduce__(self) -> tuple[object, ...]:
        if self._definition:
            return Logic.define, (*self._definition, [rule.function for rule in self._rules])
        if self.name in _SHIPPED and self.table == _logic_in(self.context, self.name).table:
            return Logic, (self.name,)
        return Logic.parse, (self.table,)

    def __repr__(self) -> str:
        return f"<Logic {self.name}>"


LogicLike = Logic | Path


def _add_rule(builder: _native.Handle, rule: Rule) -> None:
    key = next(_rule_keys)
    builder.context._rules[key] = rule
    _native.add_rule(builder, rule.signature(), key)
    for pattern in rule.spelling.notations:
        _native.logic_builder_add_notation(builder, rule.name, pattern, rule.spelling.precedence,
                                           rule.spelling.groups_right)


def _logic_in(context: Context, logic: LogicLike) -> Logic:
    if isinstance(logic, Logic):
        return logic
    if not isinstance(logic, str):
        return _native.logic_load_file(context, os.fsencode(logic))
    if known := context._shipped.get(logic):
        return known
    loaded = _native.logic_load(context, os.fsencode(logic))
    return context._shipped.setdefault(logic, loaded) if logic in _SHIPPED else loaded


class Formula(_native.Handle, Drawable):
    """A formula of one logic, as in Formula("<r>[s]~p", "jm"). It can be pickled if that can."""

    _logic: Logic | None = None  # keeps the functions of its rules

    def __new__(cls, text: str, logic: LogicLike = "km") -> Formula:
        return _logic_in(current_context(), logic).formula(text)

    @property
    def logic(self) -> Logic:
        """The logic that parsed it."""
        logic = _native.formula_logic(self)
        return self._logic if self._logic and self._logic == logic else logic

    @property
    def kind(self) -> str:
        """One of rule, letter, relation, constant, number and group."""
        return _KINDS[_native.formula_get_kind(self)]

    @property
    def name(self) -> str | None:
        """The name of its outermost rule, or of the letter or relation that it is."""
        return _native.formula_name(self)

    @property
    def number(self) -> int:
        """The value of a number, or 0."""
        return _native.formula_number(self)

    @property
    def operands(self) -> tuple[Formula, ...]:
        """The arguments of its outermost rule."""
        return tuple(_native.formula_operand(self, i)._keeping(self._logic)
                     for i in range(_native.formula_operand_count(self)))

    def convert(self) -> Expr:
        """The neat expression that the rules give, not simplified."""
        return _native.formula_convert(self)

    def draw(self) -> Picture:
        """Its neat expression, as pages and books."""
        return self.convert().draw()

    def _keeping(self, logic: Logic | None) -> Formula:
        self._logic = logic
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Formula, (_native.formula_source(self) or str(self), self.logic)

    def __str__(self) -> str:
        return _native.formula_print(self)

    def __repr__(self) -> str:
        return f"Formula({str(self)!r}, {self.logic.name!r})"


def _formula_in(context: Context, formula: Formula | str, logic: LogicLike | None,
                default: str = "km") -> Formula:
    """A formula that is parsed already is read again only if another logic is asked for."""
    if not isinstance(formula, Formula):
        return _logic_in(context, logic or default).formula(formula)
    if logic is None or (other := _logic_in(context, logic)) == formula.logic:
        return formula
    return other.formula(_native.formula_source(formula) or str(formula))


_native.register("logic", Logic)
_native.register("formula", Formula)
