#!/usr/bin/env python3
"""Searches for countermodels of up to 4 states, as whole processes. Most must try every model."""

import json
import sys

from harness import Bench, argument_parser, print_row, start_table

# The logic, the formula, and the states of its smallest countermodel or 0.
CASES = [
    ("jm", "p | ~p", 2),
    ("jm", "(p -> q) | (q -> p)", 3),
    ("jm", "[r](p -> q) -> ([r]p -> [r]q)", 0),
    ("jm", "[r](p -> q) -> (<r>p -> <r>q)", 0),
    ("jm", "~<r>false", 0),
    ("jm", "<r>(p | q) -> <r>p | <r>q", 0),
    ("jm", "(<r>p -> [r]q) -> [r](p -> q)", 0),
    ("jm", "[r][s](p -> q) -> (<r><s>p -> <r><s>q)", 0),
    ("km", "[r]p -> [r][r]p", 2),
    ("km", "[r][s](p -> q) -> (<r><s>p -> <r><s>q)", 0),
    ("km", "[r][s][r](p -> <s>q) & <r><s><r>p -> <r><s><r><s>q", 0),
    ("pdl", "[(r+s)*](p -> [r+s]p) & p & <(r;s)*>q -> <(r+s)*>(p & q)", 0),
    ("pal", "[!p]K{a}K{b}q <-> (p -> K{a}[!p]K{b}q)", 0),
    ("ctl", "AG(p -> EX p) & p -> EG p", 0),
    ("ltl", "G(p -> F q) & G F p -> G F q", 0),
    ("ltl", "G(p -> F q) & G(q -> F s) -> G(p -> F s)", 0),
    ("atl", "<<>>G(p -> <<a>>X p) & p -> <<a>>G p", 0),
    ("relevance", "(p -> q) & (p -> r) -> (p -> q & r)", 0),
    ("coalition", "<<a>>(p & q) -> <<a,b>>p", 0),
]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--engine", default="auto", help="bdd keeps the search on BDDs")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    start_table("logic", "formula", "countermodel's states", "s", "MB")
    all_right = True
    for logic, formula, expected in CASES:
        run = bench.median([bench.gmc, "refute", "-l", logic, formula, "--max-states", "4",
                            "--json", "--engine", arguments.engine], limit=20)
        answer = json.loads(run.output) if run.status in (0, 1) else None
        states = len(answer["model"]["states"]) if answer and answer["found"] else 0
        is_right = answer is not None and states == expected
        all_right &= is_right
        verdict = (states or "none") if is_right else "WRONG" if answer else "unfinished"
        print_row([logic, f"`{formula}`", verdict, run.seconds, run.megabytes])
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
