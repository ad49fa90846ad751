#!/usr/bin/env python3
"""Generated families of growing size, with formulas of alternation depth 0 to 3.

Each run computes every state that satisfies the formula, so that no early verdict helps.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Bench, Run, argument_parser, print_row, start_table

FAMILIES = ["chain", "ladder", "grid", "random"]
SHUFFLED = ["shuffled ladder", "shuffled grid"]
FORMULAS = [
    "[a]<true>true && <true>[b]<a>true",
    "[true*]<true*.c>true",
    "nu X. mu Y. (<c>X || <!c>Y)",
    "nu X. mu Y. nu Z. ([c]X && [b]Y && [a]Z)",
]


def measure(bench: Bench, family: str, states: int, limit: float) -> list[Run]:
    """One result for each formula."""
    with TemporaryDirectory() as scratch:
        model = Path(scratch) / "model.aut"
        formula = Path(scratch) / "formula.mcf"
        with model.open("wb") as file:
            *order, shape = family.split()
            subprocess.run([bench.program("generate"), shape, str(states), *order], stdout=file,
                           check=True)
        runs = []
        for text in FORMULAS:
            formula.write_text(text, encoding="utf-8")
            runs.append(bench.median([bench.gmc, "check", model, "-f", formula, "--json"], limit))
        return runs


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--powers", type=int, nargs="+", default=[5, 6],
                        help="sizes as powers of ten (default: 5 6; 7 writes a file of 1.1 GB)")
    parser.add_argument("--families", nargs="+", choices=FAMILIES + SHUFFLED,
                        default=FAMILIES + SHUFFLED)
    parser.add_argument("--limit", type=float, default=60, help="CPU seconds for each run")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    start_table("family", "depth", *(f"10^{power} states, s" for power in arguments.powers),
                "largest growth", "peak MB")
    all_finished = True
    for family in arguments.families:
        by_size = [measure(bench, family, 10**power, arguments.limit) for power in arguments.powers]
        for depth, runs in enumerate(zip(*by_size)):
            all_finished &= all(run.status in (0, 1) for run in runs)
            growth = [larger.seconds / smaller.seconds for smaller, larger in zip(runs, runs[1:])]
            print_row([family, depth,
                       *(run.seconds if run.status in (0, 1) else "unfinished" for run in runs),
                       max(growth, default="-"), runs[-1].megabytes])
    return 0 if all_finished else 1


if __name__ == "__main__":
    sys.exit(main())
