#!/usr/bin/env python3
"""What each binding costs beside C: loading 10^6 scattered edges from an array, reading back 10^6
states as an array, and parsing and checking the four-state example. Each is the least CPU time of
21 runs. It needs the tool chains that `bindings/test --install` installs."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT, Command, argument_parser, print_row, start_table

HERE = Path(__file__).resolve().parent
MODEL = ROOT / "examples/models/four-states.json"
PYTHON = "/usr/bin/python3"


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def build_compiled(work: Path, compiler: str, source: str) -> Command:
    libdir = output("pkg-config", "--variable=libdir", "gmc")
    program = work / source.replace(".", "-")
    output(*compiler.split(), "-O2", HERE / source, "-o", program, f"-Wl,-rpath,{libdir}",
           *output("pkg-config", "--cflags", "--libs", "gmc").split())
    return [program, MODEL]


def build_ocaml(work: Path) -> Command:
    project = work / "ocaml"
    shutil.copytree(ROOT / "bindings/ocaml", project, ignore=shutil.ignore_patterns("_build"))
    shutil.copy(HERE / "bindings.ml", project)
    (project / "dune").write_text("(executable (name bindings) (libraries gmc))\n")
    output("dune", "build", "--root", project, "--profile", "release", "./bindings.exe")
    return [project / "_build/default/bindings.exe", MODEL]


def build_python(work: Path, wheel: Path | None) -> Command:
    if not wheel:
        output(PYTHON, "-m", "build", "--wheel", "--no-isolation", "--outdir", work, ROOT)
    with zipfile.ZipFile(wheel or next(work.glob("*.whl"))) as archive:
        archive.extractall(work / "site")
    os.environ["PYTHONPATH"] = str(work / "site")
    return [PYTHON, HERE / "bindings_python.py", MODEL]


def least(command: Command, runs: int) -> list[float]:
    figures = [map(float, output(*command).split()) for _ in range(runs)]
    return [min(column) for column in zip(*figures)]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--wheel", type=Path, help="a wheel of these sources (default: build one)")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        os.environ["PKG_CONFIG_PATH"] = output(
            ROOT / "tests/packaging/stage", arguments.build, work / "prefix")
        python = build_python(work, arguments.wheel)
        commands = {
            "C": build_compiled(work, "cc", "bindings.c"),
            "C++": build_compiled(work, "c++ -std=c++17", "bindings.cpp"),
            "OCaml": build_ocaml(work),
            "Python, uint32": [*python, "uint32"],
            "Python, int64": [*python, "int64"],
        }
        # Otherwise a program's earlier allocations decide whether glibc maps fresh pages each run.
        os.environ.update(MALLOC_MMAP_THRESHOLD_=str(32 << 20), MALLOC_TRIM_THRESHOLD_=str(1 << 30))
        figures = {name: least(command, arguments.runs) for name, command in commands.items()}
    start_table("binding", "load, ms", "times C", "read back, ms", "times C", "small check, µs")
    c_load, c_read, _ = figures["C"]
    for name, (load, read, check) in figures.items():
        print_row([name, load * 1e3, load / c_load, read * 1e3, read / c_read, check * 1e6])
    print_row(["target", "", 1.5, "", 1.5, "5 from C, 20 from Python"])


if __name__ == "__main__":
    main()
