#!/usr/bin/env python3
"""Muddy children and dining cryptographers as whole processes beside SMCDEL; sum and product."""

import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import Bench, argument_parser, figure, print_row, start_table
from smcdel_agree import smcdel_answers

SIZES = {"muddy": [80, 160, 240], "cryptographers": [80, 120, 160]}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds smcdel/")
    parser.add_argument("smcdel", type=Path, help="SMCDEL's program")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    start_table("puzzle", "verdict", "gmc s", "gmc MB", "SMCDEL s", "SMCDEL MB", "times faster")
    ratios = []
    all_agree = True
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "puzzle.smcdel.txt"
        for puzzle, size in ((puzzle, size) for puzzle in SIZES for size in SIZES[puzzle]):
            written = bench.run([arguments.cases / "smcdel/generate", puzzle, str(size)])
            path.write_text(written.output, encoding="utf-8")
            ours = bench.median([bench.gmc, "check", path])
            peer = bench.median([arguments.smcdel, path])
            agrees = ours.status == 0 and smcdel_answers(peer.output) == [True]
            all_agree &= agrees
            ratios.append(peer.seconds / ours.seconds)
            print_row([f"{puzzle} {size}", "true" if agrees else "WRONG", ours.seconds,
                       ours.megabytes, peer.seconds, peer.megabytes, ratios[-1]])
    print(f"\nGeometric mean: {figure(geometric_mean(ratios))} times faster than SMCDEL.")
    run = bench.median([bench.build / "examples/puzzles/sum_and_product"])
    print(f"Sum and product: {figure(run.seconds)} s. {run.output.splitlines()[-1].strip()}")
    return 0 if all_agree and run.status == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
