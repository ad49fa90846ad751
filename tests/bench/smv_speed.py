#!/usr/bin/env python3
"""The files of smv/speed.tsv and smv/unsolved.tsv, as whole processes beside NuSMV."""

import sys
from pathlib import Path
from statistics import geometric_mean

from harness import Bench, argument_parser, figure, print_row, read_rows, start_table
from smv_tools import LIMIT, gmc_verdicts, nusmv_seconds, shown


def compare_speed(bench: Bench, folder: Path, rows: list[dict[str, str]],
                  nusmv: Path | None) -> bool:
    expected = {row["file"]: row["verdicts"] for row in read_rows(folder / "expected.tsv")}
    peer_name = "NuSMV" if nusmv else "NuSMV (recorded)"
    start_table("file", "verdicts", "gmc s", "gmc MB", f"{peer_name} s", "its flags",
                "times faster")
    ratios = []
    all_agree = True
    for row in rows:
        path = folder / row["file"]
        ours = bench.median([bench.gmc, "check", path, "--json"], LIMIT)
        flags = [flag for flag in row["best_flags"].split() if flag not in ("-", "default")]
        peer = (nusmv_seconds(bench, nusmv, flags, path) if nusmv
                else float(row["nusmv_best_s"].lstrip(">")))
        verdicts = gmc_verdicts(ours)
        all_agree &= verdicts == expected[row["file"]]
        ratios.append(peer / ours.seconds)
        print_row([path.stem, "agree" if verdicts == expected[row["file"]] else verdicts,
                   shown(ours.seconds), ours.megabytes, shown(peer), " ".join(flags), ratios[-1]])
    print(f"\nGeometric mean: {figure(geometric_mean(ratios))} times faster than {peer_name}, "
          f"counting {LIMIT} s where it does not finish.")
    return all_agree


def try_unsolved(bench: Bench, paths: list[Path], nusmv: Path | None) -> None:
    start_table("file", "verdicts", "gmc s", "gmc MB", "NuSMV -dynamic s")
    finished = 0
    for path in paths:
        ours = bench.run([bench.gmc, "check", path, "--json"], LIMIT)
        finished += ours.status in (0, 1) or gmc_verdicts(ours) == "-"
        print_row([path.stem, gmc_verdicts(ours), shown(ours.seconds), ours.megabytes,
                   shown(nusmv_seconds(bench, nusmv, ["-dynamic"], path)) if nusmv else "not run"])
    print(f"\ngmc finishes {finished} of {len(paths)} in {LIMIT} s each.")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds smv/")
    parser.add_argument("--nusmv", type=Path,
                        help="the NuSMV program; without it, the recorded figures are shown")
    parser.add_argument("--only", default="", help="the files whose path has this text")
    parser.add_argument("--lists", nargs="+", choices=["speed", "unsolved"],
                        default=["speed", "unsolved"])
    arguments = parser.parse_args()
    bench = Bench(arguments)
    folder = arguments.cases / "smv"
    speed, unsolved = ([row for row in read_rows(folder / f"{name}.tsv")
                        if arguments.only in row["file"] and name in arguments.lists]
                       for name in ("speed", "unsolved"))
    if not speed and not unsolved:
        parser.error("no file was selected")
    all_agree = not speed or compare_speed(bench, folder, speed, arguments.nusmv)
    if unsolved:
        try_unsolved(bench, [folder / row["file"] for row in unsolved], arguments.nusmv)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
