#!/usr/bin/env python3
"""Runs the commands that the README and the pages in docs/ show, and compares their output.

A ```console block runs if it starts with `$ gmc `, unless it is opened as ```console skip. Each
line that starts with `$ ` is a shell command, which a final backslash continues; the lines after it
are its output and errors, where a line `...` stands for any lines. A block opened as
```LANGUAGE title="NAME" is written to the file NAME. Each page has a scratch folder of its own,
which also holds a copy of examples/.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *```(?P<info>.*)\n(?P<body>(?:.*\n)*?) *```$", re.MULTILINE)
TITLE = re.compile(r'title="([\w.-]+)"')
COMMAND = re.compile(r"^\$ (?P<text>(?:.*\\\n)*.*)\n(?P<output>(?:(?!\$ ).*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Outcome:
    line: int
    command: str
    shown: str
    actual: str

    def is_true(self) -> bool:
        pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + "\n"
                          for line in lines_of(self.shown))
        actual = "".join(line + "\n" for line in lines_of(self.actual))
        return re.fullmatch(pattern, actual) is not None


def lines_of(text: str) -> list[str]:
    """Without the blanks at the ends, which a reader cannot see."""
    return [line.rstrip() for line in text.rstrip().splitlines()]


def run(command: str, folder: Path, gmc: Path) -> str:
    path = f"{gmc.parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["sh", "-c", command], cwd=folder, env={**os.environ, "PATH": path},
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", check=False).stdout


def outcomes(page: Path, gmc: Path) -> Iterator[Outcome]:
    text = page.read_text(encoding="utf-8")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(ROOT / "examples", folder / "examples")
        for block in BLOCK.finditer(text):
            body = textwrap.dedent(block["body"])
            if title := TITLE.search(block["info"]):
                (folder / title[1]).write_text(body, encoding="utf-8")
            elif block["info"].strip() == "console" and body.startswith("$ gmc "):
                first_line = text.count("\n", 0, block.start("body")) + 1
                for command in COMMAND.finditer(body):
                    yield Outcome(first_line + body.count("\n", 0, command.start()),
                                  command["text"], command["output"],
                                  run(command["text"], folder, gmc))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gmc", type=Path, help="the built command")
    parser.add_argument("pages", type=Path, nargs="*", help="by default, all of them",
                        default=[*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))])
    arguments = parser.parse_args()
    results = [(page, outcome) for page in arguments.pages
               for outcome in outcomes(page, arguments.gmc.resolve())]
    wrong = [(page, outcome) for page, outcome in results if not outcome.is_true()]
    for page, outcome in wrong:
        print(f"{page}:{outcome.line}: $ {outcome.command}\n"
              f"--- the page shows\n{outcome.shown}--- the command prints\n{outcome.actual}")
    print(f"{len(results)} commands, {len(wrong)} wrong")
    return 1 if wrong or not results else 0


if __name__ == "__main__":
    sys.exit(main())
