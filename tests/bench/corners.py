#!/usr/bin/env python3
"""Every feature through C, the command, Python and OCaml, at size 4, at a usual size and at ten
times that, to find what grows too fast or costs much more than in C.

The command is timed as a whole process. A driver (corners.c, corners_python.py, corners.ml) times
its operation alone, and prints the CPU seconds and an answer, on which all three must agree. Work
that takes under 0.2 s is timed after one run to warm up, as the mean over 30 ms.

It needs the tool chains that `bindings/test --install` installs."""

import gzip
import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from corners_cases import CASES, Case, Text
from harness import ROOT, Bench, Command, Run, argument_parser, figure, print_row, start_table

HERE = Path(__file__).resolve().parent
SMALL = 4
COMMAND_LINES = {
    "check": "check MODEL -l LOGIC -f FORMULAS --engine ENGINE",
    "states": "check MODEL -l LOGIC -f FORMULAS --engine ENGINE --states",
    "convert": "convert -l LOGIC -f FORMULAS",
    "reach": "reach MODEL",
    "explain": "explain MODEL -l LOGIC -f FORMULAS",
    "draw": "draw MODEL",
    "valid": "valid MODEL FORMULA",
    "refute": "refute FORMULA",
    "compare": "compare -l km -l jm FORMULA",
    "logics": "logics LOGIC",
}


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def build_ocaml(work: Path) -> Command:
    shutil.copytree(ROOT / "bindings/ocaml", work, ignore=shutil.ignore_patterns("_build"))
    shutil.copy(HERE / "corners.ml", work)
    (work / "dune").write_text("(executable (name corners) (libraries gmc))\n")
    output("dune", "build", "--root", work, "--no-print-directory", "--profile", "release",
           "./corners.exe")
    return [work / "_build/default/corners.exe"]


def build_python(work: Path) -> Command:
    """Not as a wheel, which would compile the library a second time."""
    package, native = work / "gmc", ROOT / "bindings/python/native"
    shutil.copytree(ROOT / "bindings/python/gmc", package)
    output(sys.executable, native / "wrap.py", package / "_native.pyi", ROOT / "include/gmc",
           work / "wrappers.c")
    output("cc", "-std=c23", "-O2", "-shared", "-fPIC", "-o", package / "_native.so",
           work / "wrappers.c", *native.glob("*.c"), f"-I{native}",
           f"-I{sysconfig.get_path('include')}",
           *output("pkg-config", "--static", "--cflags", "--libs", "gmc")
           .replace("-lgmc", "-l:libgmc.a").split())
    os.environ["PYTHONPATH"] = str(work)
    return [sys.executable, HERE / "corners_python.py"]


def write_inputs(case: Case, size: int, folder: Path) -> dict[str, str]:
    """The values of the words in capitals on a command line."""
    def written(name: str, text: Text | str) -> str:
        data = (text if isinstance(text, str) else text(size)).encode()
        (folder / name).write_bytes(gzip.compress(data, 1) if name.endswith(".gz") else data)
        return str(folder / name)

    formula = case.formulas if isinstance(case.formulas, str) else case.formulas(size)
    return {"ENGINE": case.engine, "FORMULA": formula,
            "LOGIC": case.logic if isinstance(case.logic, str) else written("t.logic", case.logic),
            "MODEL": written("model." + case.extension, case.model) if case.model else "",
            "FORMULAS": written("formulas.txt", formula) if formula else ""}


def run_all(bench: Bench, drivers: dict[str, Command], case: Case, size: int,
            limit: float) -> dict[str, Run]:
    """A run for each interface that has the operation, and that ends within the limit."""
    runs = {}
    with TemporaryDirectory() as scratch:
        values = write_inputs(case, size, Path(scratch))
        if line := COMMAND_LINES.get(case.operation):
            line = line if case.formulas else line.replace("-l LOGIC -f FORMULAS", "")
            runs["command"] = bench.median(
                [bench.gmc, *(values.get(word, word) for word in line.split())], limit)
        for name, driver in drivers.items() if case.extension != "dot" else ():
            runs[name] = bench.median([*driver, case.operation, str(size), *(
                values[word] for word in ("ENGINE", "LOGIC", "MODEL", "FORMULAS"))], limit)
    answers = set()
    for name, run in list(runs.items()):
        if run.timed_out:
            del runs[name]
            print(f"{case.name}: {name} took over {limit} s at size {size}", file=sys.stderr)
        elif run.status not in ((0, 1) if name == "command" else (0,)):
            sys.exit(f"{case.name}: {name} ended with status {run.status}: {run.errors}")
        elif name != "command":
            seconds, answer = run.output.split()
            runs[name] = replace(run, seconds=float(seconds))
            answers.add(answer)
    if len(answers) > 1:
        sys.exit(f"{case.name}: the drivers disagree at size {size}: {answers}")
    return runs


def print_case(case: Case, small: dict[str, Run], usual: dict[str, Run],
               large: dict[str, Run]) -> None:
    def cell(figures: dict[str, float], names: str = "C command Python OCaml") -> str:
        return " / ".join(figure(figures[name]) if name in figures else "–"
                          for name in names.split())

    first = large.get("C") or large.get("command")
    print_row([
        case.name, case.size, cell({name: run.seconds * 1e6 for name, run in small.items()}),
        first.seconds if first else "–",
        cell({name: run.seconds / usual[name].seconds for name, run in large.items()}),
        cell({name: run.seconds / large["C"].seconds for name, run in large.items()
              if "C" in large}, "command Python OCaml"),
        cell({name: run.megabytes for name, run in large.items()})])


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the cases' names")
    parser.add_argument("--limit", type=float, default=20, help="CPU seconds for each run")
    parser.set_defaults(runs=1)
    arguments = parser.parse_args()
    bench = Bench(arguments)
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        os.environ["PKG_CONFIG_PATH"] = output(
            ROOT / "tests/packaging/stage", arguments.build, work / "prefix")
        drivers = {"C": [bench.program("corners")], "Python": build_python(work / "python"),
                   "OCaml": build_ocaml(work / "ocaml")}
        print("Four figures are for C, the command, Python and OCaml; three leave out C. From the\n"
              "fourth column on, they are at ten times the size.")
        start_table("case", "size", f"µs at size {SMALL}", "s", "growth", "times C", "peak MB")
        for case in CASES:
            if any(part in case.name for part in arguments.only):
                print_case(case, *(run_all(bench, drivers, case, size, arguments.limit)
                                   for size in (SMALL, case.size, 10 * case.size)))


if __name__ == "__main__":
    main()
