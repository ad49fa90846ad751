#!/usr/bin/env python3
"""The cases of aut/speed.tsv, as whole processes beside mCRL2's lts2pbes and pbessolve."""

import ast
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import (Bench, Run, argument_parser, figure, print_row, read_rows, start_table,
                     unpacked)

STRATEGIES = ["0", "1", "2", "3", "4"]


def signature(term: ast.expr, constructors: set[str]) -> tuple[str, str]:
    """The name of a term and the sorts of its arguments, whose constructors it notes."""
    if not isinstance(term, ast.Call):
        return ast.unparse(term), ""
    sorts = []
    for argument in term.args:
        if isinstance(argument, ast.Constant):
            sorts.append("Nat")
        else:
            name, inner = signature(argument, constructors)
            constructors.add(f"{name}({inner})" if inner else name)
            sorts.append("Data")
    return ast.unparse(term.func), ", ".join(sorts)


@cache
def declarations(model: Path) -> str:
    """The data and actions that lts2pbes needs beside an .aut file, inferred from its labels."""
    with model.open(encoding="utf-8") as file:
        labels = {line.split('"')[1] for line in file if '"' in line} - {"tau"}
    constructors = {"no_data"}
    actions = {signature(ast.parse(label, mode="eval").body, constructors) for label in labels}
    lines = [f"act {name}: {sorts.replace(',', ' #')};" if sorts else f"act {name};"
             for name, sorts in sorted(actions)]
    return "\n".join([f"sort Data = struct {' | '.join(sorted(constructors))};", *lines])


def run_mcrl2(bench: Bench, tools: Path, strategies: list[str], model: Path, formula: Path) -> Run:
    """The translation and the fastest solver run. A strategy is stopped once it is slower."""
    with TemporaryDirectory() as scratch:
        equations = Path(scratch) / "equations.pbes"
        data = Path(scratch) / "data.mcrl2"
        data.write_text(declarations(model), encoding="utf-8")
        translation = bench.run([tools / "lts2pbes", "-D", data, "-f", formula, model, equations])
        solutions: list[Run] = []
        for strategy in strategies:
            limit = min((run.seconds for run in solutions), default=600)
            run = bench.run([tools / "pbessolve", "-s", strategy, equations], limit)
            if run.status == 0:
                solutions.append(run)
    if translation.status != 0 or not solutions:
        sys.exit(f"mCRL2 failed on {formula}: {translation.errors} {run.errors}")
    best = min(solutions, key=lambda solution: solution.seconds)
    return replace(best, seconds=translation.seconds + best.seconds,
                   megabytes=max(translation.megabytes, best.megabytes))


def recorded_mcrl2(row: dict[str, str]) -> Run:
    return Run(0, float(row["mcrl2_s"]), float(row["mcrl2_mb"]), row["verdict"], "")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds aut/")
    parser.add_argument("--mcrl2", type=Path,
                        help="mCRL2's bin folder; without it, the recorded figures are shown")
    parser.add_argument("--strategies", nargs="+", default=STRATEGIES, help="of pbessolve")
    parser.add_argument("--only", default="", help="the cases whose formula's path has this text")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    folder = arguments.cases / "aut"
    peer_name = "mCRL2" if arguments.mcrl2 else "mCRL2 (recorded)"
    start_table("case", "verdict", "gmc s", "gmc MB", f"{peer_name} s", f"{peer_name} MB",
                "times faster", "times Oink (recorded)", "share of Oink's MB")
    ratios = []
    all_agree = True
    with TemporaryDirectory() as scratch:
        for row in read_rows(folder / "speed.tsv"):
            if arguments.only not in row["formula"]:
                continue
            model = unpacked(folder / row["model"], Path(scratch))
            formula = folder / row["formula"]
            ours = bench.median([bench.gmc, "check", model, "-f", formula])
            peer = (run_mcrl2(bench, arguments.mcrl2, arguments.strategies, model, formula)
                    if arguments.mcrl2 else recorded_mcrl2(row))
            verdict = {0: "true", 1: "false"}.get(ours.status, "error")
            agrees = verdict == row["verdict"] == peer.output.strip()
            all_agree &= agrees
            ratios.append(peer.seconds / ours.seconds)
            print_row([f"{model.stem} {formula.stem}", verdict if agrees else f"WRONG: {verdict}",
                       ours.seconds, ours.megabytes, peer.seconds, peer.megabytes, ratios[-1],
                       float(row["oink_s"]) / ours.seconds, ours.megabytes / float(row["oink_mb"])])
    if not ratios:
        parser.error("no case was selected")
    print(f"\nGeometric mean: {figure(geometric_mean(ratios))} times faster than {peer_name}.")
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
