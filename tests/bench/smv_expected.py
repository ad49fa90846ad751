#!/usr/bin/env python3
"""The verdicts and reachable counts of smv/expected.tsv."""

import sys
from pathlib import Path

from harness import Bench, argument_parser, print_row, read_rows, start_table
from smv_tools import gmc_reachable, gmc_verdicts


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds smv/")
    parser.add_argument("--limit", type=float, default=20, help="CPU seconds for each run")
    parser.add_argument("--only", default="", help="the files whose path has this text")
    parser.add_argument("--quick", action="store_true", help="leave out the files of speed.tsv")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    folder = arguments.cases / "smv"
    heavy = {row["file"] for row in read_rows(folder / "speed.tsv")}
    rows = [row for row in read_rows(folder / "expected.tsv")
            if arguments.only in row["file"] and not (arguments.quick and row["file"] in heavy)]
    agreeing = 0
    times = []
    for row in rows:
        path = folder / row["file"]
        run = bench.run([bench.gmc, "check", path, "--json"], arguments.limit)
        verdicts = gmc_verdicts(run)
        count = "-" if verdicts == "error" else gmc_reachable(bench, path, arguments.limit)
        if (verdicts, count) == (row["verdicts"], row["reachable"]):
            agreeing += 1
        else:
            print(*row.values(), "but got", verdicts, count, run.errors, file=sys.stderr)
        if row["file"] not in heavy:
            times.append((run.seconds, row["file"]))
    start_table("rows", "agree in verdicts and count")
    print_row([len(rows), agreeing])
    start_table("slowest outside speed.tsv", "seconds")
    for seconds, name in sorted(times, reverse=True)[:5]:
        print_row([name, seconds])
    return 0 if rows and agreeing == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
