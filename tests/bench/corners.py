#!/usr/bin/env python3
"""Each reader and command at a usual size and at ten times that, to find what grows too fast."""

import gzip
import json
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Bench, argument_parser, print_row, start_table

# Writes a case of some size into a folder, and gives the arguments of gmc.
Case = Callable[[Path, int], list[str | Path]]


def written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def shuffled_ring(size: int) -> Iterator[tuple[int, int]]:
    order = random.Random(size).sample(range(size), size)
    return zip(order, order[1:] + order[:1])


def ring(folder: Path, size: int, close: list[str] | None = None) -> Path:
    pairs = [[f"w{x}", f"w{y}"] for x, y in shuffled_ring(size)]
    return written(folder / "ring.json", json.dumps({
        "states": [f"w{x}" for x in range(size)],
        "initial": ["w0"],
        "letters": {"p": ["w1"], "q": []},
        "relations": {"r": {"pairs": pairs, "close": close or []}},
    }))


def many_labels(folder: Path, size: int) -> Path:
    lines = "".join(f'({x},"act({x % 25000}, d)",{y})\n' for x, y in shuffled_ring(size))
    path = folder / "labels.aut.gz"
    path.write_bytes(gzip.compress(f"des (0,{size},{size})\n{lines}".encode(), 1))
    return path


def dot_ring(folder: Path, size: int) -> Path:
    edges = "".join(f"n{x} -> n{y} [label=r];\n" for x, y in shuffled_ring(size))
    return written(folder / "ring.dot", f"digraph {{\n{edges}}}\n")


def many_names(folder: Path, size: int) -> Path:
    return written(folder / "names.json", json.dumps({
        "states": size,
        "letters": {f"i{x}": [x] for x in range(size)},
        "relations": {"le": {"classes": []}, **{f"r{x}": [[x, x]] for x in range(size)}},
    }))


def shift_register(folder: Path, size: int) -> Path:
    cells = "".join(f"VAR b{i} : boolean; ASSIGN init(b{i}) := FALSE; next(b{i}) := b{i - 1};\n"
                    for i in range(1, size))
    return written(folder / "shift.smv",
                   f"MODULE main VAR b0 : boolean;\n{cells}CTLSPEC AG (b1 -> AX b2)\n")


def long_table(folder: Path, size: int) -> Path:
    rules = "".join(f'f{i}(a) := FP[any]{{a}}\nnotation f{i} "op{i} _" 90\n' for i in range(size))
    return written(folder / "long.logic", f"logic long extends km\n{rules}")


def formulas(folder: Path, text: str) -> list[str | Path]:
    return ["check", ring(folder, 100), "-l", "mu", "-f", written(folder / "formulas.txt", text)]


CASES: dict[str, tuple[int, Case]] = {
    "JSON with named states": (10**5, lambda f, n: ["check", ring(f, n), "<r>p"]),
    "gzipped .aut, 25,000 labels": (10**5, lambda f, n: ["check", many_labels(f, n), "[]<>true"]),
    "DOT": (10**4, lambda f, n: ["check", dot_ring(f, n), "<r>true"]),
    "SMV, variables": (100, lambda f, n: ["check", shift_register(f, n)]),
    "a table, rules": (10**3, lambda f, n: ["convert", "-l", long_table(f, n), "op1 p"]),
    "letters and relations": (10**4, lambda f, n: ["check", many_names(f, n), "<>i1"]),
    "a file of formulas": (10**4, lambda f, n: formulas(f, "<r*>p & ~q\n" * n)),
    "a deep formula": (10**4, lambda f, n: formulas(f, "<r>~" * n + "p")),
    "a wide formula": (10**4, lambda f, n: formulas(f, "p" + " | <r>(q & p)" * n)),
    "nested fixpoints": (10**4, lambda f, n: formulas(f, "[r*]" * n + "p")),
    "frame conditions": (10**5, lambda f, n: [
        "check", ring(f, n, ["reflexive", "transitive"]), "-l", "s4", "[r]p"]),
    "check --states --json": (10**5, lambda f, n: [
        "check", ring(f, n), "true", "--states", "--json"]),
    "the local engine": (10**5, lambda f, n: [
        "check", ring(f, n), "<r><r>p", "--engine", "local", "--json"]),
    "the BuDDy engine": (10**3, lambda f, n: [
        "check", ring(f, n), "-l", "pdl", "<r*>p", "--engine", "bdd"]),
    "LTL": (10**5, lambda f, n: ["check", ring(f, n), "-l", "ltl", "G F p"]),
    "reach": (10**5, lambda f, n: ["reach", ring(f, n)]),
    "explain": (10**5, lambda f, n: ["explain", ring(f, n), "-l", "ctl", "AF q"]),
    "draw": (10**5, lambda f, n: ["draw", ring(f, n)]),
}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", default="", help="the cases whose name has this text")
    parser.add_argument("--limit", type=float, default=30, help="CPU seconds for each run")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    start_table("case", "size", "s", "s at ten times the size", "growth", "peak MB")
    all_ran = True
    for name, (size, case) in CASES.items():
        if arguments.only not in name:
            continue
        with TemporaryDirectory() as scratch:
            usual, large = (bench.median([bench.gmc, *case(Path(scratch), n)], arguments.limit)
                            for n in (size, 10 * size))
        if usual.status not in (0, 1) or large.status not in (0, 1):
            all_ran = False
            print(f"{name} ended with status {large.status}: {large.errors}", file=sys.stderr)
        print_row([name, size, usual.seconds, large.seconds, large.seconds / usual.seconds,
                   large.megabytes])
    return 0 if all_ran else 1


if __name__ == "__main__":
    sys.exit(main())
