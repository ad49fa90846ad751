#!/usr/bin/env python3
"""Seeded random SMV programs, whose verdicts and reachable counts are compared with NuSMV's."""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Bench, argument_parser, print_row, start_table
from smv_tools import LIMIT, gmc_reachable, gmc_verdicts, nusmv_verdicts


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("nusmv", type=Path, help="the NuSMV program")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    arguments = parser.parse_args()
    bench = Bench(arguments)
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "random.smv"
        for seed in range(arguments.first, arguments.first + arguments.count):
            program = bench.run([bench.build / "tests/smv/print_program", str(seed)]).output
            path.write_text(program, encoding="utf-8")
            verdicts = gmc_verdicts(bench.run([bench.gmc, "check", path, "--json"], LIMIT))
            ours = verdicts, "-" if verdicts == "error" else gmc_reachable(bench, path, LIMIT)
            theirs = nusmv_verdicts(bench, arguments.nusmv, path, LIMIT)
            counts["disagree" if ours != theirs else
                   "both refuse" if verdicts == "error" else "agree"] += 1
            if ours != theirs:
                print(f"seed {seed}: gmc {ours}, NuSMV {theirs}", file=sys.stderr)
    outcomes = ["agree", "both refuse", "disagree"]
    start_table(*outcomes)
    print_row(counts[outcome] for outcome in outcomes)
    return 1 if counts["disagree"] else 0


if __name__ == "__main__":
    sys.exit(main())
