#!/usr/bin/env python3
"""Every shipped logic on models of bounded degree and growing size.

A time is that of one `gmc check`: reading the JSON model, checking the frame conditions, and
counting the states that satisfy each of the logic's formulas.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import logics_models as models
from harness import Bench, Run, argument_parser, print_row, start_table

MOST_GROWTH = 20

Family = Callable[[int, Random], models.Model]

CASES: dict[Family, dict[str, list[str]]] = {
    models.graph: {
        "prop": ["(p -> q) <-> (~q -> ~p)"],
        "km": ["[r]<s>p -> D <r; s & s>q"],
        "pdl": ["[(p?; r + s^)*]<r*>(q & [s]q)"],
        "mu": ["nu X. mu Y. (q & <s>X) | (p & <r>Y)"],
        "mcf": ["[true*]<r*.s>true"],
        "ctl": ["AG(p -> A[p U q] | EG p)"],
        "ltl": ["G(q -> p U ~p)"],
        "hybrid": ["@i <s>p", "down x. <s>(p & [s]~x)", "down x. <s> down y. @x <r><s>y"],
        "graded": [">=2 s.(p & <=1 (r; s).p)"],
        "spatial": ["(N p) S q", "p R (q & I p)"],
    },
    models.reflexive: {"kt": ["[r]<s>p -> <r>[s]q"]},
    models.preorders: {"s4": ["[r]<s>p -> <r>[s]q"]},
    models.agents: {
        "s5": ["C{a,b}(p | Kw{c} q)", "D{a,b} p & ~E{a,b,c} p"],
        "pal": ["[!p][!~K{a} q]<!~Kw{b} q>C{a,b} ~q"],
    },
    models.order: {
        "plausibility": ["B{p} q", "[up ~p][up q]B p"],
        "ipc": ["((p -> q) -> p) -> p"],
        "biint": ["~-(p -< q) -> q"],
        "ck": ["<r>(p | q) -> <r>p | [r]q"],
    },
    models.birelational: {"jm": ["(<r>p -> [r]q) -> ~[r]~p"]},
    models.branching_time: {"tense": ["G(q -> P q)", "p U (q & p S q)"]},
    models.routley_meyer: {"relevance": ["(p -> q) * p -> ~(q -> ~p)"]},
    models.neighbourhoods: {"neighbourhood": ["[]p | <][>p"]},
    models.spheres: {"counterfactual": ["p []-> (q <>-> ~p)"]},
    models.game: {
        "coalition": ["<<a>>(p & ~<<b>>q)"],
        "atl": ["<<a>>(p U q)", "<<b>>G p"],
    },
}


def write_model(family: Family, states: int, folder: Path) -> Path:
    path = folder / f"{family.__name__}-{states}.json"
    if not path.exists():
        path.write_text(json.dumps(family(states, Random(1)), separators=(",", ":")), "ascii")
    return path


def report(logic: str, runs: list[Run]) -> bool:
    """Prints a row, and says whether the time grew no faster than it may."""
    failures = [run for run in runs if run.status not in (0, 1)]
    growth = [larger.seconds / smaller.seconds for smaller, larger in zip(runs, runs[1:])]
    print_row([logic, *("unfinished" if run in failures else run.seconds for run in runs),
               max(growth) if growth and not failures else "-", runs[-1].megabytes])
    for run in failures:
        print(run.errors, file=sys.stderr)
    return not failures and all(factor <= MOST_GROWTH for factor in growth)


def main() -> int:
    known = [logic for cases in CASES.values() for logic in cases]
    parser = argument_parser(__doc__)
    parser.add_argument("--powers", type=int, nargs="+", default=[4, 5, 6],
                        help="consecutive sizes as powers of ten (default: 4 5 6)")
    parser.add_argument("--logics", nargs="+", choices=known, default=known)
    parser.add_argument("--limit", type=float, default=60, help="CPU seconds for each run")
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    start_table("logic", *(f"10^{power} states, s" for power in arguments.powers),
                "largest growth", "peak MB")
    all_scale = True
    for family, cases in CASES.items():
        with TemporaryDirectory() as scratch:
            folder = arguments.models or Path(scratch)
            for logic in (name for name in cases if name in arguments.logics):
                paths = [write_model(family, 10**power, folder) for power in arguments.powers]
                all_scale &= report(logic, [
                    bench.median([bench.gmc, "check", path, "-l", logic, "--json", "--",
                                  *cases[logic]], arguments.limit) for path in paths])
    return 0 if all_scale else 1


if __name__ == "__main__":
    sys.exit(main())
