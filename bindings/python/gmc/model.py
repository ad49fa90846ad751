"""Models, and checking formulas on them."""

from __future__ import annotations

import importlib
import json
import os
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from . import _native
from ._listing import Labels, Listing, Relation, State, aut_text, edges, remembered, zeros
from .context import Option, current_context
from .errors import InputError, UnsupportedError
from .explanation import Explanation
from .expr import Expr
from .logic import Formula, LogicLike, Path, _formula_in, _logic_in
from .picture import Drawable, Picture
from .result import Result
from .states import StateSet, relation_in, state_name

States = StateSet | Iterable[State] | Mapping[str, object] | State

_KEYS = {"states", "initial", "letters", "relations", "auxiliary"}


class Model(_native.Handle, Drawable):
    """A finite model. Listed ones can be pickled.

    `states` is a collection of hashable objects that differ in their str(), or a number n for
    0 ... n-1. `letters` gives the states at which each is true. Each of `relations` is a collection
    of tuples, an integer array with a row a tuple, {"pairs": ..., "close": ["reflexive", ...]} or
    {"classes": [[...], ...]}. Where the states are words, an array holds their positions.
    """

    _labels: Labels | None = None

    def __new__(cls, states: SupportsIndex | Iterable[State], *,
                initial: Iterable[State] | None = None,
                letters: Mapping[str, Iterable[State]] = {},
                relations: Mapping[str, Relation] = {}, auxiliary: Iterable[State] = ()) -> Model:
        listing = Listing(states, auxiliary)
        if initial is not None:
            listing.add_initial(initial)
        for name, members in letters.items():
            listing.add_letter(name, members)
        for name, relation in relations.items():
            listing.add_relation(name, relation)
        return listing.finish()

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Model:
        """A model from a dict in the shape of the JSON format."""
        parts = {key: value for key, value in data.items() if key != "version" or value != 1}
        if "states" not in parts or not parts.keys() <= _KEYS:
            raise InputError(f"a model has 'states', and no keys but {sorted(_KEYS)} and a "
                             f"'version' of 1; this one has {list(data)}")
        return Model(**parts)

    @staticmethod
    def from_networkx(graph: Any, *, label: str = "label", default: str = "r",
                      letters: str = "letters", initial: str = "initial") -> Model:
        """A model whose states are the nodes of a networkx graph.

        An edge's attribute `label` names its relation, or else it belongs to `default`; an
        undirected one goes both ways. A node's attribute `letters` is a name or a collection of
        them, and its attribute `initial` is true if it is an initial state.
        """
        # No tuple is kept for an edge: the collector would walk the whole graph again and again.
        ends: defaultdict[str, list[State]] = defaultdict(list)
        for source, target, name in graph.edges(data=label, default=default):
            ends[str(name)] += source, target
        valuation: dict[str, list[State]] = {}
        for node, names in graph.nodes(data=letters, default=()):
            for name in [names] if isinstance(names, str) else names:
                valuation.setdefault(name, []).append(node)
        close = [] if graph.is_directed() else ["symmetric"]
        return Model(
            graph.nodes, letters=valuation,
            initial=[node for node, is_initial in graph.nodes(data=initial) if is_initial] or None,
            relations={name: {"pairs": zip(flat[::2], flat[1::2]), "close": close}
                       for name, flat in (ends or {default: []}).items()})

    @staticmethod
    def load(path: Path, format: str | None = None, **options: Option) -> Model:
        """Reads a file, gzipped or not. The format is json, aut, smv or smcdel; by default the
        extension tells."""
        context = current_context()
        return context._run(lambda: _native.model_load(context, os.fsencode(path), format), options)

    @staticmethod
    def parse(text: str, format: str | None = None, source: str | None = None) -> Model:
        """Reads the text of a file. Errors call it `source`."""
        data = text.encode()
        return _native.model_parse(current_context(), data, len(data), source, format)

    @remembered
    def is_symbolic(self) -> bool:
        """Whether the states are assignments to variables rather than a list."""
        return _native.model_is_symbolic(self)

    @remembered
    def default_logic(self) -> str:
        """The shipped logic that suits the model's format: km, mu, ctl or pal."""
        return _native.model_default_logic(self)

    @remembered
    def letters(self) -> tuple[str, ...]:
        """The names of its letters."""
        count = _native.model_letter_count(self)
        return tuple(_native.model_letter_name(self, i) for i in range(count))

    @remembered
    def relations(self) -> tuple[str, ...]:
        """The names of its relations."""
        count = _native.model_relation_count(self)
        return tuple(_native.model_relation_name(self, i) for i in range(count))

    @remembered
    def _relation_names(self) -> frozenset[str]:
        return frozenset(self.relations)

    @remembered
    def _objects(self) -> Labels | None:
        """Its labels, unless the library's own table of names finds every state."""
        return None if not self._labels or self._labels.are_names else self._labels

    @property
    def states(self) -> StateSet:
        """Every state."""
        return _native.set_new_all(self)._of(self)

    @property
    def initial(self) -> StateSet:
        """The initial states, or every state if the model names none."""
        return _native.set_new_initial(self)._of(self)

    @property
    def specifications(self) -> list[Specification]:
        """Those that the model's file holds, in its order."""
        return [Specification(self, i, _native.spec_kind(self, i), _native.spec_text(self, i))
                for i in range(_native.spec_count(self))]

    def select(self, states: States) -> StateSet:
        """The set of one state, or of a collection of them. On a symbolic model, "x = 1" and
        {"x": 1} stand for every state that agrees."""
        if isinstance(states, StateSet) and states.model == self:
            return states
        labels = self._objects
        is_label = labels and labels.index(states) is not None
        is_one = is_label or isinstance(states, (str, Mapping))
        listed = [states] if is_one or not isinstance(states, Iterable) else list(states)
        if labels and (indices := labels.find(listed)) is not None:
            return _native.set_new_indexed(self, indices, len(indices))._of(self)
        return _native.set_new_named(self, map(state_name, listed), len(listed))._of(self)

    def check(self, formula: Formula | str, logic: LogicLike | None = None, *, at: States = None,
              **options: Option) -> Result:
        """Whether the formula holds at the states `at`, or by default at every initial one."""
        if options:
            return self.context._run(lambda: self.check(formula, logic, at=at), options)
        parsed = _formula_in(self.context, formula, logic, self.default_logic)
        result = _native.check(self, parsed, None if at is None else self.select(at))
        result.model, result._formula = self, parsed
        return result

    def evaluate(self, formula: Formula | Expr | str, logic: LogicLike | None = None,
                 **options: Option) -> StateSet:
        """The states at which a formula or a neat expression is true."""
        if options:
            return self.context._run(lambda: self.evaluate(formula, logic), options)
        if isinstance(formula, Expr):
            return _native.evaluate_expr(self, formula)._of(self)
        parsed = _formula_in(self.context, formula, logic, self.default_logic)
        return _native.evaluate(self, parsed)._of(self)

    def explain(self, formula: Formula | str, logic: LogicLike | None = None, *, at: States = None,
                neat: bool = False, **options: Option) -> Explanation:
        """Why check() says what it does. With `neat`, down to the parts of the rules' bodies."""
        parsed = _formula_in(self.context, formula, logic, self.default_logic)
        judged = None if at is None else self.select(at)
        why = self.context._run(lambda: _native.explain(self, parsed, judged, neat), options)
        why.model, why._formula = self, parsed
        return why

    def require(self, logic: LogicLike) -> None:
        """Raises ConditionError unless the model meets the logic's frame conditions."""
        _native.check_conditions(self, _logic_in(self.context, logic))

    def enumerate(self, **options: Option) -> Model:
        """A listed model with the states, letters and relations of a symbolic one."""
        return self.context._run(lambda: _native.model_enumerate(self), options)

    def to_json(self) -> str:
        """A listed model in the JSON format."""
        return _native.model_to_json(self)

    def to_dict(self) -> Any:
        """The same as a dict, in which states appear by name."""
        return json.loads(self.to_json())

    def to_networkx(self) -> Any:
        """A MultiDiGraph, with the attributes that from_networkx() reads. It has the stored pairs
        of the binary relations: closures and classes are not expanded."""
        graph = importlib.import_module("networkx").MultiDiGraph()
        nodes = list(self._states_at(array("I", range(_native.model_element_count(self)))))
        initial = set(self.initial) if _native.model_has_initial(self) else ()
        graph.add_nodes_from((node, {"letters": [], "initial": node in initial}) for node in nodes)
        members = zeros(len(nodes))
        for number, letter in enumerate(self.letters):
            count = _native.model_letter_elements(self, number, 0, members, len(members))
            for index in members[:count]:
                graph.nodes[nodes[index]]["letters"].append(letter)
        graph.add_edges_from((nodes[source], nodes[target], {"label": name})
                             for source, name, target in edges(self))
        return graph

    def save(self, path: Path) -> None:
        """Writes a listed model as JSON."""
        _native.model_save_json(self, os.fsencode(path))

    def draw(self, marked: States = None, *, around: States = None, max_states: int = 0) -> Picture:
        """The model with the states `marked` shaded. A large one shows the `max_states` states,
        by default 40, that are nearest to `around` or to the initial ones."""
        shaded, centre = (None if part is None else self.select(part) for part in (marked, around))
        return Picture(_native.draw_model(self, shaded, centre, max_states))

    def draw_bdd(self, relation: Expr | str | None = None) -> Picture:
        """The binary decision diagram of a relation, by default of any."""
        return Picture(_native.draw_relation_bdd(self, relation_in(self, relation)))

    def _states_at(self, indices: array[int]) -> Iterable[State]:
        if not self._labels:
            return _native.model_element_names(self, indices, len(indices)).split("\0")
        items = self._labels.items
        return indices if isinstance(items, range) else map(items.__getitem__, indices)

    def _states_named(self, names: list[str]) -> Sequence[State]:
        if not self._labels:
            return names
        indices = zeros(len(names))
        _native.model_find_elements(self, names, len(names), indices)
        return list(self._states_at(indices))

    def __reduce__(self) -> tuple[object, ...]:
        if self.is_symbolic:
            raise UnsupportedError("a symbolic model cannot be pickled; send its file's name")
        if self.default_logic == "mu":  # JSON would lose the rule that an action may be absent
            return Model.parse, (aut_text(self), "aut")
        known = {"_labels": self._labels, "default_logic": self.default_logic}
        return Model.parse, (self.to_json(), "json"), known

    def __repr__(self) -> str:
        size = "symbolic" if self.is_symbolic else f"{_native.model_state_count(self)} states"
        return f"<Model: {size}, {len(self.letters)} letters, {len(self.relations)} relations>"


@dataclass(frozen=True)
class Specification:
    """A specification of an SMV file, or a query of an SMCDEL file."""

    model: Model = field(repr=False)
    index: int
    kind: str
    """One of ctl, ltl, invar, compute, true, valid and where."""
    text: str

    @property
    def formula(self) -> Formula:
        """Its formula; of a `compute`, where its paths start."""
        return _native.spec_formula(self.model, self.index)

    def check(self, **options: Option) -> Result:
        """Its verdict. Result.states answers a `where`, and Result.value a `compute`."""
        model = self.model
        result = model.context._run(lambda: _native.spec_check(model, self.index), options)
        result.model = model
        return result

    def explain(self, *, neat: bool = False, **options: Option) -> Explanation:
        """Why it holds or fails."""
        model = self.model
        why = model.context._run(lambda: _native.explain_spec(model, self.index, neat), options)
        why.model = model
        return why


_native.register("model", Model)
