"""Python's collections, on their way into and out of a listed model."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar

from . import _native
from .context import current_context
from .errors import InputError

if TYPE_CHECKING:
    from .model import Model

T = TypeVar("T")
State = Hashable
Relation = Iterable[Sequence[State]] | Mapping[str, Any]

_CLOSURES = {"reflexive": 1, "symmetric": 2, "transitive": 4}
_ROWS_AT_A_TIME = 1 << 14  # so that converted indices are still in the cache when they are read


class remembered(Generic[T]):
    """Not functools.cached_property, whose lock in Python 3.11 can deadlock with a context's."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = vars(owner)[self.compute.__name__] = self.compute(owner)
        return value


def zeros(count: int) -> array[int]:
    return array("I", [0]) * count


class Labels:
    """The objects that stand for a model's elements. The library knows each by its str()."""

    def __init__(self, items: Sequence[State]) -> None:
        self.items = items

    @remembered
    def _indices(self) -> dict[State, int]:
        return {item: i for i, item in enumerate(self.items)}  # dict() would not hear Ctrl-C

    @remembered
    def are_positions(self) -> bool:
        """Whether a number in an array can only mean the element at that position."""
        return isinstance(self.items, range) or all(
            isinstance(item, str) and not item.isdigit() for item in self.items)

    @remembered
    def are_names(self) -> bool:
        """Whether the library's own table of names finds them all, so that no dict is needed."""
        return not isinstance(self.items, range) and set(map(type, self.items)) == {str}

    def index(self, state: Any) -> int | None:
        """Its position, unless it is unknown."""
        try:
            if isinstance(self.items, range):
                return self.items.index(operator.index(state))
            return self._indices.get(state)
        except (TypeError, ValueError):
            return None

    def find(self, states: list[Any]) -> Sequence[int] | None:
        """Their indices, unless one is unknown. Numbers are not checked against the size."""
        try:
            if not isinstance(self.items, range):
                return array("I", map(self._indices.__getitem__, states))
            packed = _native.pack_numbers(states)
            return array("I", states) if packed is None else memoryview(packed).cast("I")
        except (KeyError, TypeError, OverflowError):
            return None

    def __reduce__(self) -> tuple[object, ...]:
        return Labels, (self.items,)


def _as_array(items: Any) -> memoryview | None:
    try:
        view = memoryview(items)
    except (TypeError, ValueError):
        return None
    return view if view.ndim and view.nbytes and view.format in tuple("bBhHiIlLqQ") else None


def _as_range(items: list[State]) -> Sequence[State]:
    """The states 0 ... n-1 need neither names nor a dict."""
    numbers = range(len(items))
    are_numbers = all(type(item) is int for item in items) and items == list(numbers)
    return numbers if are_numbers else items


class Listing:
    """A listed model in the making."""

    def __init__(self, states: SupportsIndex | Iterable[State], auxiliary: Iterable[State]) -> None:
        self.builder = _native.model_builder_new(current_context())
        items: Sequence[State]
        if isinstance(states, str):
            raise TypeError("the states are a number or a collection, not a string")
        if isinstance(states, Iterable):
            items = _as_range(list(states))
        elif (count := operator.index(states)) < 0:
            raise InputError(f"a model cannot have {count} states")
        else:
            items = range(count)
        names = None if isinstance(items, range) else map(str, items)
        _native.model_builder_add_states(self.builder, names, len(items))
        if extra := list(auxiliary):
            _native.model_builder_add_auxiliary(self.builder, map(str, extra), len(extra))
            items = [*items, *extra]
        self.labels = Labels(items)

    def _find(self, states: Iterable[State]) -> Sequence[int]:
        listed: list[Any] = [states] if isinstance(states, str) else [*states]
        if not self.labels.are_names and (found := self.labels.find(listed)) is not None:
            return found
        indices = zeros(len(listed))
        try:
            _native.model_builder_find(self.builder, listed, len(listed), indices)
        except TypeError:
            _native.model_builder_find(self.builder, map(str, listed), len(listed), indices)
        return indices

    def _blocks(self, view: memoryview) -> Iterator[Sequence[int]]:
        """The items of an array as flat indices, some whole rows at a time."""
        if view.format == "I" and view.c_contiguous and self.labels.are_positions:
            yield view.cast("B").cast("I")
            return
        for start in range(0, len(view), _ROWS_AT_A_TIME):
            block = view[start:start + _ROWS_AT_A_TIME]
            if not block.c_contiguous:
                block = memoryview(block.tobytes()).cast(block.format)
            if not self.labels.are_positions:
                yield self._find(block.cast("B").cast(block.format))
            elif narrowed := _native.narrow(block):
                yield memoryview(narrowed).cast("I")
            else:
                yield _positions(block.cast("B").cast(block.format))

    def _elements(self, states: Iterable[State]) -> Iterable[Sequence[int]]:
        view = _as_array(states)
        return self._blocks(view) if view is not None and view.ndim == 1 else [self._find(states)]

    def add_initial(self, states: Iterable[State]) -> None:
        for block in self._elements(states):
            _native.model_builder_add_initial(self.builder, block, len(block))

    def add_letter(self, name: str, states: Iterable[State]) -> None:
        for block in self._elements(states):
            _native.model_builder_add_letter(self.builder, name, block, len(block))

    def _add_rows(self, name: str, rows: Iterable[Sequence[State]]) -> None:
        if (view := _as_array(rows)) is not None:
            if not view.shape or view.ndim != 2:
                raise InputError(f"the array of the relation '{name}' must have a row a tuple")
            arity, blocks = view.shape[1], self._blocks(view)
        else:
            rest = iter(rows)
            batches = iter(lambda: list(islice(rest, _ROWS_AT_A_TIME)), [])
            first: list[Sequence[State]] = next(batches, [])
            arity = len(first[0]) if first else 0
            blocks = (self._find(_flat(name, batch, arity)) for batch in chain([first], batches))
        for block in blocks:
            _native.model_builder_add_tuples(self.builder, name, arity, block,
                                             len(block) // (arity or 1))

    def add_relation(self, name: str, relation: Relation) -> None:
        if not isinstance(relation, Mapping):
            self._add_rows(name, relation)
        elif set(relation) == {"classes"}:
            classes = [members if isinstance(members, (list, tuple, set)) else list(members)
                       for members in relation["classes"]]
            _native.model_builder_add_classes(
                self.builder, name, self._find(chain.from_iterable(classes)),
                array("I", map(len, classes)), len(classes))
        elif "pairs" in relation and relation.keys() <= {"pairs", "close"}:
            self._add_rows(name, relation["pairs"])
            _native.model_builder_close(self.builder, name, _closure(relation.get("close", ())))
        else:
            raise InputError(f"the relation '{name}' has the keys {list(relation)}, but may have "
                             "only 'pairs' and 'close', or 'classes'")

    def finish(self) -> Model:
        model = _native.model_builder_finish(self.builder)
        model._labels = self.labels
        return model


def _flat(name: str, rows: list[Any], arity: int) -> list[State]:
    flat = _native.flatten_rows(rows, arity)
    if flat is None and not any(isinstance(row, str) for row in rows):
        flat = _native.flatten_rows(list(map(tuple, rows)), arity)
    if flat is None or (rows and not arity):
        raise InputError(f"the relation '{name}' must be tuples of one length")
    return flat


def _positions(numbers: Iterable[int]) -> array[int]:
    try:
        return array("I", iter(numbers))
    except OverflowError:
        wrong = next(number for number in numbers if number >> 32)
        raise InputError(f"there is no element number {wrong}") from None


def _closure(words: Iterable[str]) -> int:
    asked = {words} if isinstance(words, str) else set(words)
    if unknown := asked - _CLOSURES.keys():
        raise InputError(f"a closure is reflexive, symmetric or transitive, not {unknown.pop()!r}")
    return sum(_CLOSURES[word] for word in asked)


def edges(model: Model) -> Iterator[tuple[int, str, int]]:
    """The stored pairs of the binary relations: source, relation and target."""
    count = _native.model_edge_count(model)
    flat = zeros(3 * count)
    _native.model_edges(model, 0, flat, count)
    return zip(flat[::3], map(model.relations.__getitem__, flat[1::3]), flat[2::3])


def aut_text(model: Model) -> str:
    """A model that came from an .aut file, as one again."""
    count = _native.model_edge_count(model)
    header = f"des ({model.initial.indices()[0]}, {count}, {_native.model_state_count(model)})\n"
    return header + '(%d,"%s",%d)\n' * count % tuple(chain.from_iterable(edges(model)))
