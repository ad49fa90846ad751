#!/usr/bin/env python3
"""The verdicts of aut/expected.tsv, on each engine."""

import sys
from collections import Counter
from pathlib import Path

from harness import Bench, argument_parser, print_row, read_rows, start_table

STATUSES = {"true": 0, "false": 1, "error": 2}


def outcomes(bench: Bench, folder: Path, engine: str, limit: float) -> Counter[str]:
    counts: Counter[str] = Counter()
    for row in read_rows(folder / "expected.tsv"):
        run = bench.run([bench.gmc, "check", folder / row["model"], "-f", folder / row["formula"],
                         "--engine", engine], limit)
        agrees = run.status == STATUSES[row["verdict"]]
        outcome = "agree" if agrees else "unfinished" if run.timed_out else "disagree"
        counts[outcome] += 1
        if not agrees:
            print(outcome, engine, *row.values(), run.errors, file=sys.stderr)
    return counts


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds aut/")
    parser.add_argument("--engines", nargs="+", default=["explicit", "bdd", "local"])
    parser.add_argument("--limit", type=float, default=10, help="CPU seconds for each case")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    results = {engine: outcomes(bench, arguments.cases / "aut", engine, arguments.limit)
               for engine in arguments.engines}
    start_table("engine", "agree", "disagree", f"unfinished in {arguments.limit:g} s")
    for engine, counts in results.items():
        print_row([engine, counts["agree"], counts["disagree"], counts["unfinished"]])
    return 1 if any(counts["disagree"] for counts in results.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
