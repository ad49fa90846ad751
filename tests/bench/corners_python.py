"""The Python driver of corners.py. Arguments: OPERATION SIZE ENGINE LOGIC MODEL FORMULAS."""

import importlib
import pickle
import sys
import time
from collections.abc import Callable
from typing import Any

import gmc

OPERATION, ENGINE, LOGIC, MODEL, FORMULAS = sys.argv[1], *sys.argv[3:]
SIZE = int(sys.argv[2])
Work = Callable[[], int]


def load() -> gmc.Model:
    return gmc.Model.load(MODEL)


def formulas(logic: gmc.Logic | None = None) -> list[gmc.Formula]:
    return (logic or gmc.Logic(LOGIC)).load_formulas(FORMULAS)


def answer() -> gmc.StateSet:
    return load().evaluate(formulas()[0])


def check() -> int:
    model = load()
    if not FORMULAS:
        return sum(spec.check().holds for spec in model.specifications)
    return sum(model.check(formula).holds for formula in formulas())


def scattered(x: int) -> int:
    return x * x % 1_000_003 % SIZE


def pairs() -> list[tuple[int, int]]:
    return [(scattered(2 * x), scattered(2 * x + 1)) for x in range(SIZE)]


def names() -> list[str]:
    return [f"w{x}" for x in range(SIZE)]


def build(states: Any, rows: Any) -> Work:
    return lambda: len(gmc.Model(states, relations={"r": rows}).states)


def from_networkx() -> Work:
    graph = importlib.import_module("networkx").DiGraph()
    graph.add_nodes_from(range(SIZE))
    graph.add_edges_from(pairs())
    return lambda: len(gmc.Model.from_networkx(graph).states)


def terms() -> int:
    builder = gmc.Symbolic()
    x, y = builder.boolean("x"), builder.boolean("y")
    term = x
    for _ in range(SIZE):
        term = ~term & y
    builder.letter("p", term)
    return len(builder.finish().states)


@gmc.rule("no _", precedence=90)
def nowhere(a: gmc.Expr) -> gmc.Expr:
    return ~a


def callbacks() -> int:
    logic = gmc.Logic.define("own", "km", rules=[nowhere])
    return len(formulas(logic)[0].convert().operands)


def on(value: Any, work: Callable[[Any], int]) -> Work:
    """Only the work is timed."""
    return lambda: work(value)


# Each prepares its data, and gives the work.
OPERATIONS: dict[str, Callable[[], Work]] = {
    "check": lambda: check,
    "states": lambda: lambda: sum(1 for _ in answer()),
    "convert": lambda: lambda: len(str(formulas()[0].convert())),
    "reach": lambda: lambda: len(load().initial.reach()),
    "explain": lambda: lambda: str(load().explain(formulas()[0])) != "",
    "draw": lambda: lambda: len(load().draw().dot.encode()),
    "valid": lambda: lambda: not gmc.valid(load(), formulas()[0]),
    "refute": lambda: lambda: gmc.refute(formulas()[0]) is not None,
    "compare": lambda: lambda: gmc.compare(formulas()[0], "km", "jm") is not None,
    "logics": lambda: lambda: len(gmc.Logic(LOGIC).table),
    "arrays": lambda: build(SIZE, importlib.import_module("numpy").array(pairs())),
    "pairs": lambda: build(SIZE, pairs()),
    "names": lambda: build(names(), [(f"w{x}", f"w{y}") for x, y in pairs()]),
    "networkx": from_networkx,
    "terms": lambda: terms,
    "callbacks": lambda: callbacks,
    "checks": lambda: on(load(), lambda m: sum(m.check("<r>[r]~q").holds for _ in range(SIZE))),
    "indices": lambda: on(answer(), lambda states: len(states.indices())),
    "iterate": lambda: on(answer(), lambda states: len(list(states))),
    "members": lambda: on((answer(), names()), lambda v: sum(name in v[0] for name in v[1])),
    "meet": lambda: on((answer(), set(names())), lambda v: len(v[0] & v[1])),
    "steps": lambda: on(load().explain(formulas()[0]), lambda why: len(why.trace.steps)),
    "copy": lambda: on(load(), lambda model: len(pickle.loads(pickle.dumps(model)).states)),
}


def seconds_for_each(work: Work, least: float) -> tuple[float, int]:
    start, runs = time.process_time(), 0
    while not runs or time.process_time() - start < least:
        result = work()
        runs += 1
    return (time.process_time() - start) / runs, int(result)


def main() -> None:
    gmc.current_context().configure(engine=ENGINE)
    work = OPERATIONS[OPERATION]()
    first = seconds_for_each(work, 0)
    print(*seconds_for_each(work, 0.03) if first[0] < 0.2 else first)


if __name__ == "__main__":
    main()
