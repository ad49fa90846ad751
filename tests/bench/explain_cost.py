#!/usr/bin/env python3
"""What explaining a failure costs, against checking it: as whole commands, and as the calls alone.

A formula that holds is negated, so that every row is a failure.
"""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aut_scaling import FAMILIES
from harness import Bench, argument_parser, print_row, start_table

FORMULAS = [
    "[true*]<true>true",
    "[true*.c.c.c.c.c.c.b]false",
    "[true*]<true*.c>true",
    "mu X. [!c]X",
    "nu X. mu Y. ([c]X && [!c]Y)",
    "nu X. mu Y. (<c>X || <!c>Y)",
    "mu X. ([c]false && <b>true || <a>[!c]X)",
]


def call(bench: Bench, kind: str, model: Path, formula: str) -> tuple[str, float]:
    """The verdict and the median seconds."""
    outputs = [bench.run([bench.program("explain_cost"), kind, model, formula]).output.split()
               for _ in range(bench.runs)]
    return outputs[0][0], median(float(seconds) for _, seconds in outputs)


def compare(bench: Bench, model: Path, formula: str) -> float:
    """Prints a row, and returns the ratio of the whole commands."""
    verdict, checking = call(bench, "check", model, formula)
    if verdict == "holds":
        formula = f"!({formula})"
    explaining = call(bench, "explain", model, formula)[1]
    check, explain = (bench.median([bench.gmc, name, model, "-l", "mcf", formula]).seconds
                      for name in ("check", "explain"))
    print_row([model.stem, f"`{formula}`", check, explain, explain / check,
               checking * 1000, explaining * 1000])
    return explain / check


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--states", type=int, default=10**6, help="of each generated system")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    start_table("system", "formula", "check, s", "explain, s", "ratio", "gmc_check, ms",
                "gmc_explain, ms")
    ratios = []
    for family in FAMILIES:
        with TemporaryDirectory() as scratch:
            model = Path(scratch) / f"{family}.aut"
            with model.open("wb") as file:
                subprocess.run([bench.program("generate"), family, str(arguments.states)],
                               stdout=file, check=True)
            ratios += [compare(bench, model, formula) for formula in FORMULAS]
    print(f"\nratio of the commands: median {median(ratios):.2f}, largest {max(ratios):.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
