"""The cases of corners.py: an operation, and its inputs at any size."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Text = Callable[[int], str]


@dataclass(frozen=True)
class Case:
    """`operation` is a function of each driver. The drivers make a builder's data themselves."""

    name: str
    size: int
    operation: str
    model: Text | None = None
    formulas: Text | str = ""  # none: the model's own specifications
    logic: Text | str = "km"
    engine: str = "auto"
    extension: str = "json"


def shuffled_ring(size: int) -> Iterator[tuple[int, int]]:
    order = random.Random(size).sample(range(size), size)
    return zip(order, order[1:] + order[:1])


def named_ring(size: int) -> str:
    return json.dumps({
        "states": [f"w{x}" for x in range(size)],
        "initial": ["w0"],
        "letters": {"p": [f"w{x}" for x in range(1, size, 2)], "q": []},
        "relations": {"r": [[f"w{x}", f"w{y}"] for x, y in shuffled_ring(size)]},
    })


def ring(size: int, close: tuple[str, ...] = ()) -> str:
    return json.dumps({"states": size, "initial": [0], "letters": {"p": [1], "q": []},
                       "relations": {"r": {"pairs": list(shuffled_ring(size)), "close": close}}})


def little_ring(size: int) -> str:
    return ring(min(size, 100))


def many_labels(size: int) -> str:
    lines = "".join(f'({x},"act({x % 25000}, d)",{y})\n' for x, y in shuffled_ring(size))
    return f"des (0,{size},{size})\n{lines}"


def dot_ring(size: int) -> str:
    edges = "".join(f"n{x} -> n{y} [label=r];\n" for x, y in shuffled_ring(size))
    return f"digraph {{\n{edges}}}\n"


def many_names(size: int) -> str:
    return json.dumps({"states": size, "letters": {f"i{x}": [x] for x in range(size)},
                       "relations": {f"r{x}": [[x, x]] for x in range(size)}})


def shift_register(size: int) -> str:
    cells = "".join(f"VAR b{i} : boolean; ASSIGN init(b{i}) := FALSE; next(b{i}) := b{i - 1};\n"
                    for i in range(1, size))
    return f"MODULE main VAR b0 : boolean;\n{cells}CTLSPEC AG (b1 -> AX b2)\n"


def counter(size: int) -> str:
    return (f"MODULE main VAR x : 1..{size}; ASSIGN next(x) := x mod {size} + 1;\n"
            "CTLSPEC AG EF x = 1\n")


def own_secrets(size: int) -> str:
    numbers = range(1, size + 1)
    agents = "".join(f" a{i}: {i}\n" for i in numbers)
    return (f"VARS {','.join(map(str, numbers))}\nLAW Top\nOBS\n{agents}"
            f"VALID? AND({','.join(f'a{i} knows whether {i}' for i in numbers)})\n")


def long_table(size: int) -> str:
    rules = "".join(f'f{i}(a) := FP[any]{{a}}\nnotation f{i} "op{i} _" 90\n' for i in range(size))
    return f"logic long extends km\n{rules}"


def nested(prefix: str) -> Text:
    return lambda size: prefix * size + "p"


CASES = [
    Case("JSON with named states", 10**5, "check", named_ring, "<r>p"),
    Case(".aut", 10**5, "check", many_labels, "[]<>true", extension="aut"),
    Case(".aut.gz, 25,000 labels", 10**5, "check", many_labels, "[]<>true", extension="aut.gz"),
    Case("DOT", 10**4, "check", dot_ring, "<r>true", extension="dot"),
    Case("SMV, variables", 100, "check", shift_register, extension="smv"),
    Case("SMCDEL, agents", 30, "check", own_secrets, extension="smcdel.txt"),
    Case("letters and relations", 10**4, "check", many_names, "<>i1"),
    Case("a table, rules", 10**3, "convert", None, "op1 p", long_table),
    Case("a file of formulas", 10**3, "check", little_ring, lambda n: "<r*>p & ~q\n" * n, "mu"),
    Case("an .mcf formula", 10**4, "check", little_ring,
         lambda n: "[r+]<r.r>true && " * n + "true", "mcf"),
    Case("a deep formula", 10**4, "check", little_ring, nested("<r>~")),
    Case("a wide formula", 10**4, "check", little_ring, nested("<r>(q & p) | ")),
    Case("nested fixpoints", 10**4, "check", little_ring, nested("[r*]"), "mu"),
    Case("frame conditions", 10**5, "check",
         lambda n: ring(n, ("reflexive", "transitive")), "[r]p", "s4"),
    Case("the explicit engine", 10**5, "check", ring, "nu X. mu Y. <r>(p & X | Y)", "mu"),
    Case("the explicit engine on SMV", 10**3, "check", counter, engine="explicit", extension="smv"),
    Case("the local engine", 10**4, "states", ring, "<r><r>p", engine="local"),
    Case("the BuDDy engine", 10**3, "check", ring, "<r*>p", "pdl", "bdd"),
    Case("LTL", 10**5, "check", ring, "G F p", "ltl"),
    Case("listed states by name", 10**5, "states", lambda n: f'{{"states": {n}}}', "true"),
    Case("symbolic states by name", 10**4, "states",
         lambda n: f"MODULE main VAR x : 1..{n};", "true", extension="smv"),
    Case("convert", 10**4, "convert", None, nested("<r>~")),
    Case("reach", 10**5, "reach", ring),
    Case("explain", 10**4, "explain", ring, "AF q", "ctl"),
    Case("draw", 10**5, "draw", ring),
    Case("valid", 10**4, "valid", ring, "[r]p -> <r>p"),
    Case("refute", 1000, "refute", None, lambda n: "[r]" * n + "p -> p"),
    Case("compare", 1000, "compare", None, nested("~~")),
    Case("logics", 10**3, "logics", logic=long_table),
    Case("build from arrays", 10**5, "arrays"),
    Case("build from pairs of numbers", 10**5, "pairs"),
    Case("build from names", 10**5, "names"),
    Case("build from networkx", 10**4, "networkx"),
    Case("build terms", 10**4, "terms"),
    Case("rules as callbacks", 10**4, "callbacks", None, nested("no ")),
    Case("many small checks", 10**4, "checks", little_ring, "p"),
    Case("indices of an answer", 10**5, "indices", named_ring, "p"),
    Case("names of an answer", 10**5, "iterate", named_ring, "p"),
    Case("membership by name", 10**5, "members", named_ring, "p"),
    Case("an answer and the host's set", 10**5, "meet", named_ring, "p"),
    Case("steps of a trace", 10**4, "steps", ring, "AF q", "ctl"),
    Case("write and read again", 10**4, "copy", many_labels, extension="aut"),
]
