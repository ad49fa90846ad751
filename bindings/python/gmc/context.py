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

_SECONDS_BEFORE_OTHER_THREADS_RUN = 0.001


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

    _options: dict[str, Option]
    _suspended: list[dict[str, Option]]  # as they were before each call that has its own
    _interval: float
    _reported: float
    _shipped: dict[str, Logic]
    _rules: WeakValueDictionary[int, Rule]

    def __new__(cls, *, progress: Progress | None = None, **options: Option) -> Context:
        self = _native.new_context(cls)
        self.progress = progress
        self._options = {}
        self._suspended = []
        self._reported = 0.0
        self._shipped = {}
        self._rules = WeakValueDictionary()
        self.configure(progress_interval=None)
        self.configure(**options)
        return self

    def configure(self, **options: Option) -> None:
        """Sets options. None restores the default."""
        for key, value in options.items():
            self._set(key, value)
            if key == "progress_interval":
                self._interval = 0.1 if value is None else float(value)
                self._set(key, _SECONDS_BEFORE_OTHER_THREADS_RUN)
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

    def _set(self, key: str, value: Option) -> None:
        text = f"{value:.9f}" if isinstance(value, float) else str(value)
        _native.context_set_option(self, key.replace("_", "-"), None if value is None else text)

    def _run(self, work: Callable[[], T], options: Mapping[str, Option]) -> T:
        """Does the work under these options, which no other thread gets to see."""
        def configured() -> T:
            before = self._options.copy()
            self._suspended.append(before)
            try:
                self.configure(**options)
                return work()
            finally:
                self.configure(**{key: before.get(key) for key in options if key in self._options})
                self._suspended.pop()

        return _native.call_guarded(self, configured) if options else work()

    def _report(self, task: str, done: int, total: int) -> bool:
        now = time.monotonic()
        if not self.progress or now - self._reported < self._interval:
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
        lasting = _shared._suspended[0] if _shared._suspended else _shared._options
        _shared = Context(progress=_shared.progress, **lasting)


os.register_at_fork(after_in_child=_replace_shared_if_lost)
