"""Contexts: options, limits, progress and interruption."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from . import _native
from .errors import MisuseError

if TYPE_CHECKING:
    from .expr import Expr
    from .logic import Logic
    from .rules import Rule

Option = str | int | float | bool | None
Progress = Callable[[str, int, int], bool | None]
T = TypeVar("T")

_USUAL_PROGRESS_INTERVAL = 0.1


def _as_text(options: Mapping[str, Option]) -> dict[str, str | None]:
    return {key.replace("_", "-"):
            None if value is None else f"{value:.9f}" if isinstance(value, float) else str(value)
            for key, value in options.items()}


class Context(_native.Handle):
    """The owner of logics, models and answers, with their options and limits.

    Objects are made in the current context: that of the innermost `with` block, or else the one
    that the process shares. Only objects of one context go together. Threads take turns on a
    context, and run in parallel on different ones.

    The options are engine, timeout, max_memory, max_nodes, ignore_conditions, progress_interval
    and poll_interval. Calls that evaluate take them too, for that call alone.
    """

    progress: Progress | None
    """Hears (task, done, total) during long calls, and stops the call by returning False."""

    _options: dict[str, Option]  # those that last
    _in_force: dict[str, str | None]  # with those of the running calls, as the library has them
    _reported: float
    _shipped: dict[str, Logic]
    _rules: WeakValueDictionary[int, Rule]

    def __new__(cls, *, progress: Progress | None = None, **options: Option) -> Context:
        self = _native.new_context(cls)
        self.progress = progress
        self._options = {}
        self._in_force = {}
        self._reported = 0.0
        self._shipped = {}
        self._rules = WeakValueDictionary()
        self.configure(progress_interval=None)
        self.configure(**options)
        return self

    def configure(self, **options: Option) -> None:
        """Sets options. None restores the default."""
        for key, value in options.items():
            _native.configure(self, self._in_force, _as_text({key: value}))
            self._options[key] = value

    @property
    def memory(self) -> int:
        """The bytes that the context and its objects hold now."""
        return _native.context_memory(self)

    def interrupt(self) -> None:
        """Makes the running call, or else the next long one, raise Interrupted. It never waits."""
        _native.interrupt(self)

    def clear_interrupt(self) -> None:
        """Withdraws an interruption that no call has taken yet."""
        _native.context_clear_interrupt(self)

    def __enter__(self) -> Context:
        _scope.set(_Scope(self, _scope.get()))
        return self

    def __exit__(self, *exception: object) -> None:
        _scope.set(scope.outer if (scope := _scope.get()) else None)

    def _run(self, work: Callable[[], T], options: Mapping[str, Option]) -> T:
        """Does the work under these options, which no other thread gets to see."""
        if not options:
            return work()
        return _native.configure(self, self._in_force, _as_text(options), work)

    def _report(self, task: str, done: int, total: int) -> bool:
        if not self.progress:
            return True
        now = time.monotonic()
        interval = float(self._in_force["progress-interval"] or _USUAL_PROGRESS_INTERVAL)
        if now - self._reported < interval:
            return True
        self._reported = now
        return self.progress(task, done, total) is not False

    def _apply(self, key: int, logic: Logic, arguments: tuple[Expr, ...]) -> Expr:
        if (rule := self._rules.get(key)) is None:
            raise MisuseError("the logic that defined this rule is gone")
        if current_context() is self:
            return rule.apply(logic, arguments)
        with self:
            return rule.apply(logic, arguments)


class _Scope(NamedTuple):
    context: Context
    outer: _Scope | None


_native.register("context", Context)
_shared = Context()
_scope: ContextVar[_Scope | None] = ContextVar("gmc", default=None)


def current_context() -> Context:
    """The context in which new objects are made."""
    return scope.context if (scope := _scope.get()) else _shared


def _context_of(things: Iterable[object]) -> Context:
    """That of the first which has one, or else the current context."""
    for thing in things:
        if isinstance(thing, _native.Handle):
            return thing.context
    return current_context()


def _replace_shared_if_lost() -> None:
    """A fork leaves the other threads behind, perhaps in the middle of a call."""
    global _shared
    try:
        _native.context_memory(_shared)
    except MisuseError:
        _shared = Context(progress=_shared.progress, **_shared._options)


os.register_at_fork(after_in_child=_replace_shared_if_lost)
