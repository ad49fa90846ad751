"""Sets of states."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from decimal import Decimal
from functools import partial
from itertools import chain, filterfalse, islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._listing import State, remembered, zeros
from .context import Option
from .errors import UnknownNameError, UnsupportedError
from .expr import Expr, Kind
from .logic import _logic_in
from .picture import Drawable, Picture

if TYPE_CHECKING:
    from .model import Model

_STATES_AT_A_TIME = 4096
_LISTED_FOR_ONE_QUESTION = 4  # states, in the time that it takes
_STATES_SHOWN = 10


def state_name(state: object) -> str:
    """A symbolic state may be given as a dict of the variables' values."""
    if isinstance(state, str) or not isinstance(state, Mapping):
        return str(state)
    return ", ".join(f"{name} = {str(value).upper() if isinstance(value, bool) else value}"
                     for name, value in state.items())


class StateSet(_native.Handle, Set[State], Drawable):
    """An immutable set of one model's states, which mixes with Python's own sets.

    Its members are the objects that the model was made of, or else the states' names. Two sets
    of one model combine inside the library, whatever their size, and `~` is the complement. One of
    a listed model is pickled as a frozenset.
    """

    model: Model
    """The model whose states these are."""

    @remembered
    def count(self) -> int:
        """The exact number of states, also where it is too large for len()."""
        return int(Decimal(_native.set_count(self)))  # int() alone refuses very long numbers

    def indices(self) -> array[int]:
        """The positions of a listed model's states, ascending. NumPy reads it without a copy."""
        indices = zeros(0 if self.model.is_symbolic else len(self))
        _native.set_indices(self, 0, indices, len(indices))
        return indices

    def image(self, relation: Expr | str | None = None, **options: Option) -> StateSet:
        """The successors along a relation: an expression, the model's name for one, text in pdl's
        notation, or by default any."""
        return self._step(_native.set_image, relation, options)

    def preimage(self, relation: Expr | str | None = None, **options: Option) -> StateSet:
        """The predecessors along a relation."""
        return self._step(_native.set_preimage, relation, options)

    def reach(self, relation: Expr | str | None = None, **options: Option) -> StateSet:
        """The states that zero or more steps of a relation lead to."""
        return self._step(_native.set_reach, relation, options)

    def draw(self) -> Picture:
        """The model, with these states shaded."""
        return self.model.draw(marked=self)

    def draw_bdd(self) -> Picture:
        """The set's binary decision diagram."""
        return Picture(_native.draw_set_bdd(self))

    def _step(self, step: Callable[[StateSet, Expr | None], StateSet], relation: Expr | str | None,
              options: Mapping[str, Option]) -> StateSet:
        along = relation_in(self.model, relation)
        return self.context._run(lambda: step(self, along), options)._of(self.model)

    def _of(self, model: Model) -> StateSet:
        self.model = model
        return self

    def _is_peer(self, other: object) -> bool:
        return isinstance(other, StateSet) and other.model == self.model

    def _test_for(self, asked: object) -> Callable[[Any], bool]:
        """Membership. For many questions, it is quicker to list the states first."""
        are_many = (isinstance(asked, (set, frozenset)) and not self.model.is_symbolic
                    and len(self) < _LISTED_FOR_ONE_QUESTION * len(asked))
        return (frozenset(self) if are_many else self).__contains__

    @classmethod
    def _from_iterable(cls, states: Iterable[State]) -> frozenset[State]:
        return frozenset(states)

    def __bool__(self) -> bool:
        return not _native.set_is_empty(self)

    def __len__(self) -> int:
        return self.count

    def __contains__(self, state: object) -> bool:
        if labels := self.model._objects:
            index = labels.index(state)
            return index is not None and _native.set_contains_index(self, index)
        if not isinstance(state, (str, Mapping)) or "\0" in (name := state_name(state)):
            return False
        try:
            return _native.set_contains(self, name)
        except UnknownNameError:
            return False

    def __iter__(self) -> Iterator[State]:
        if self.model.is_symbolic:
            return iter(partial(_native.iterator_next, _native.iterator_new(self)), None)
        return chain.from_iterable(map(self.model._states_at, self._blocks()))

    def _blocks(self) -> Iterator[array[int]]:
        """They start small, for a caller who wants only the first state."""
        size, start = 16, 0
        while written := _native.set_indices(self, start, block := zeros(size), size):
            size, start = min(4 * size, _STATES_AT_A_TIME), block[written - 1] + 1
            yield block[:written]

    def __le__(self, other: Any) -> bool:
        if self._is_peer(other):
            return _native.set_is_subset(self, other)
        if not isinstance(other, Set):
            return NotImplemented
        return self.count <= len(other) and all(map(other.__contains__, self))

    def __ge__(self, other: Any) -> bool:
        if self._is_peer(other):
            return _native.set_is_subset(other, self)
        if not isinstance(other, Set):
            return NotImplemented
        return all(map(self._test_for(other), other))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        if self._is_peer(other):
            return self <= other and self >= other
        return self.count == len(other) and self <= other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return self <= other and not self >= other

    def __gt__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return self >= other and not self <= other

    def __and__(self, other: Any) -> Any:
        if self._is_peer(other):
            return _native.set_intersection(self, other)._of(self.model)
        if isinstance(other, Set) and not self.model.is_symbolic and len(self) <= len(other):
            return frozenset(filter(other.__contains__, self))
        if not isinstance(other, Iterable):
            return NotImplemented
        return frozenset(filter(self._test_for(other), other))

    __rand__ = __and__

    def __or__(self, other: Any) -> Any:
        if self._is_peer(other):
            return _native.set_union(self, other)._of(self.model)
        return frozenset(chain(self, other)) if isinstance(other, Iterable) else NotImplemented

    __ror__ = __or__

    def __sub__(self, other: Any) -> Any:
        if self._is_peer(other):
            return _native.set_difference(self, other)._of(self.model)
        return frozenset(self).difference(other) if isinstance(other, Iterable) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return frozenset(filterfalse(self._test_for(other), other))

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        """Whether the two have no state in common."""
        return not self & other

    def __invert__(self) -> StateSet:
        return _native.set_complement(self)._of(self.model)

    def __copy__(self) -> StateSet:
        return self

    def __deepcopy__(self, memo: object) -> StateSet:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        if self.model.is_symbolic:
            raise UnsupportedError("a set of a symbolic model cannot be pickled; send its count, "
                                   "or a list of its states")
        return frozenset, (list(self),)

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, islice(self, _STATES_SHOWN)))
        more = f", ... {_native.set_count(self)} in all" if self.count > _STATES_SHOWN else ""
        return f"StateSet({{{shown}{more}}})"


def relation_in(model: Model, relation: Expr | str | None) -> Expr | None:
    if not isinstance(relation, str):
        return relation
    if relation in model._relation_names:
        return _native.expr_new_named(model.context, Kind.RELATION, relation)
    return _logic_in(model.context, "pdl").relation(relation)


_native.register("set", StateSet)
