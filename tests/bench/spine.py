#!/usr/bin/env python3
"""Start-up, loading and one preimage; and whether the engines agree on every .aut file."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT, Bench, Command, argument_parser, print_row, start_table, unpacked

FORMULAS = ["<>true", "[][]<>true", "<>[]false | D []false"]


def print_figures(bench: Bench, large: Path) -> None:
    small = bench.median(
        [bench.gmc, "check", ROOT / "examples/models/four-states.json", "<r>[s]~p"], runs=51)
    load = bench.median([bench.gmc, "check", "-l", "km", large, "<>true"])
    preimage = bench.run([bench.program("preimage"), large])
    for run in small, load, preimage:
        if run.status != 0:
            sys.exit(run.errors or run.output)
    start_table("measure", "figure", "target")
    print_row(["four-state example, ms", small.seconds * 1000, 3])
    print_row([f"`<>true` on {large.name}, s", load.seconds, 0.25])
    print_row([f"`<>true` on {large.name}, MB", load.megabytes, 120])
    print_row(["preimage, ns per edge", float(preimage.output), 2])


def engines_agree(bench: Bench, model: Path, engines: list[str]) -> bool:
    commands: list[Command] = [["check", "-l", "km", model, *FORMULAS], ["reach", model]]
    for command in commands:
        runs = [bench.run([bench.gmc, *command, "--json", "--engine", engine])
                for engine in engines]
        if any(run.status not in (0, 1) or run.output != runs[0].output for run in runs):
            print(f"{command[0]} {model}:", *(run.output + run.errors for run in runs))
            return False
    return True


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds aut/")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    folder = arguments.cases / "aut"
    with TemporaryDirectory() as scratch:
        print_figures(bench, unpacked(folder / "large/onebit4.aut.xz", Path(scratch)))
        agreed = [engines_agree(bench, model, ["explicit", "bdd"])
                  for model in sorted(folder.rglob("*.aut"))]
        agreed += [engines_agree(bench, unpacked(model, Path(scratch)), ["explicit"])
                   for model in sorted(folder.rglob("*.aut.xz"))]
    print(f"\ncheck and reach run, and the engines agree, on {sum(agreed)} of {len(agreed)} files")
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
