"""What the benchmarks share: whole processes measured, and Markdown tables."""

import argparse
import csv
import lzma
import math
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    """A process that has ended. A negative status is the signal that ended it."""

    status: int
    seconds: float  # of CPU, user and system
    megabytes: float  # resident, at the peak
    output: str
    errors: str

    @property
    def timed_out(self) -> bool:
        return self.status == -signal.SIGXCPU


class Bench:
    """Runs programs, among them those of one build directory."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.build: Path = arguments.build
        self.runs: int = arguments.runs
        self.gmc = self.build / "examples/gmc/gmc"
        if not self.gmc.exists():
            sys.exit(f"{self.gmc} is missing: run tests/run first, or give --build")

    def program(self, name: str) -> Path:
        """A program built from this folder."""
        return self.build / "tests/bench" / name

    def run(self, command: Command, limit: float = 600) -> Run:
        """One run, which is stopped after `limit` seconds of CPU."""
        done = subprocess.run(
            [self.program("measure"), str(math.ceil(limit)), *command],
            stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=True)
        errors, _, figures = done.stderr.rstrip("\n").rpartition("\n")
        status, seconds, kilobytes = figures.split()
        return Run(int(status), float(seconds), int(kilobytes) / 1024, done.stdout, errors)

    def median(self, command: Command, limit: float = 600, runs: int | None = None) -> Run:
        """The median time and memory of several runs. One that times out is not repeated."""
        results = [self.run(command, limit)]
        while len(results) < (runs or self.runs) and not results[0].timed_out:
            results.append(self.run(command, limit))
        return replace(results[0], seconds=median(run.seconds for run in results),
                       megabytes=median(run.megabytes for run in results))


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that Bench needs."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=ROOT / "build",
                        help="a release build (default: build)")
    parser.add_argument("--runs", type=int, default=3,
                        help="runs per median (default: %(default)s)")
    return parser


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated file with a header."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def unpacked(path: Path, scratch: Path) -> Path:
    """The file itself or, for an .xz file, its contents in `scratch`."""
    if path.suffix != ".xz":
        return path
    target = scratch / path.stem
    if not target.exists():
        with lzma.open(path) as packed, target.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    return target


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    decimals = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:.{max(decimals, 0)}f}"


def print_row(cells: Iterable[object]) -> None:
    texts = (figure(cell) if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(text.replace("|", r"\|") for text in texts) + " |", flush=True)


def start_table(*headings: str) -> None:
    """Starts a Markdown table, so that print_row() can show results as they come."""
    print()
    print_row(headings)
    print_row("---" for _ in headings)
