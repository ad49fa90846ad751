#!/usr/bin/env python3
"""Compares every answer with SMCDEL's: on the files of the cases, and on seeded random ones."""

import json
import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import Bench, argument_parser, print_row, start_table

Answer = bool | list[list[int]]


def smcdel_answers(output: str) -> list[Answer]:
    """A verdict for each TRUE? and VALID?, and the sorted states for each WHERE?."""
    answers: list[Answer] = []
    for line in re.sub(r"\x1b\[[0-9;]*m", "", output).splitlines():
        if line in ("True", "False"):
            answers.append(line == "True")
        elif line.startswith("At which"):
            answers.append([])
        elif line.startswith("[") and isinstance(answers[-1], list):
            answers[-1].append(json.loads(line))
    return [sorted(answer) if isinstance(answer, list) else answer for answer in answers]


def gmc_answers(bench: Bench, path: Path, engine: str) -> list[Answer]:
    run = bench.run([bench.gmc, "check", path, "--json", "--states", "--engine", engine])
    if run.status not in (0, 1):
        sys.exit(f"{run.errors}\n{path.read_text(encoding='utf-8')}")
    return [sorted(sorted(map(int, re.findall(r"(\d+) = TRUE", state))) for state in r["states"])
            if r["kind"] == "where" else r["holds"] for r in json.loads(run.output)["results"]]


class Writer:
    """Random files. Operands are seldom put in parentheses, so that precedence decides."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.variables = [str(n) for n in self.random.sample(range(12), self.random.randint(2, 6))]
        self.agents = ["a", "bob", "c3", "knows"][:self.random.randint(1, 4)]

    def some(self, items: list[str]) -> str:
        return ", ".join(self.random.sample(items, self.random.randint(1, len(items))))

    def boolean(self, depth: int, is_law: bool) -> str:
        pick = self.random.choice
        parts = [self.formula(depth - 1, is_law) for _ in range(self.random.randint(1, 3))]
        other = self.formula(depth - 1, is_law)
        return pick([
            f"{parts[0]} {pick(['&', '|', '∧', '∨'])} {other}",
            f"{parts[0]} {pick(['->', '→', 'iff'])} {other}",
            f"{pick(['~', '¬', 'not ', 'Not '])}{other}",
            f"({other})",
            f"{pick(['AND', 'OR', 'XOR', 'ONEOF'])} ({', '.join(parts)})",
            f"({pick(['Forall', 'ForAll', 'Exists'])} {self.some(self.variables)} {other})"
            if self.random.random() < 0.4 else f"~({other})"])

    def many_agents(self) -> str:
        parts = (f"{self.random.choice(['', '~'])}({self.random.choice(self.agents)} knows "
                 f"{self.random.choice(['that', 'whether'])} ({self.formula(1, True)}))"
                 for _ in range(10))
        return f"{self.random.choice(['AND', 'OR'])} ({', '.join(parts)})"

    def epistemic(self, depth: int) -> str:
        pick = self.random.choice
        agent, group = pick(self.agents), self.some(self.agents)
        first, second = self.formula(depth - 1), self.formula(depth - 1)
        mode = pick(["that", "whether"])
        return pick([
            f"{pick(['K', 'Kw'])} {agent} {first}",
            f"{agent} knows {mode} {first}",
            f"{agent} knows whether ({first}, {second})",
            f"{pick([group, f'({group})'])} {pick(['comknow', 'distknow'])} {mode} {first}",
            f"[{pick(['', group])} {pick(['!', '?!'])} {first}] {second}",
            f"<{pick(['', group])} {pick(['!', '? !'])} {first}> {second}",
            f"{pick(['Forall', 'Exists'])} {self.some(self.variables)} {first}"
            if self.random.random() < 0.3 else self.many_agents()])

    def formula(self, depth: int, is_law: bool = False) -> str:
        if depth == 0:
            return self.random.choice([*self.variables * 4, "Top", "Bot"])
        if is_law or self.random.random() < 0.45:
            return self.boolean(depth, is_law)
        return self.epistemic(depth)

    def file(self) -> str:
        """Its law admits the state that TRUE? asks about."""
        state = self.some(self.variables)
        literals = (name if name in state.split(", ") else f"~{name}" for name in self.variables)
        law = f"OR ({self.formula(2, True)}, AND ({', '.join(literals)}))"
        kinds = [f"TRUE? {{{state}}}", "VALID?", *["WHERE?"] * 6]
        return "\n".join([f"VARS {', '.join(self.variables)}", f"LAW {law}", "OBS",
                          *(f"{agent}: {self.some(self.variables)}" for agent in self.agents),
                          *(f"{kind} {self.formula(3)}" for kind in kinds)])


def agrees(bench: Bench, path: Path, expected: list[Answer]) -> bool:
    for engine in ("bdd", "explicit"):
        found = gmc_answers(bench, path, engine)
        if found != expected:
            print(f"{path.read_text(encoding='utf-8')}\n{engine}: {found}\nSMCDEL: {expected}")
            return False
    return True


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=Path, help="the folder that holds smcdel/")
    parser.add_argument("--smcdel", type=Path, help="SMCDEL's program, for the random files")
    parser.add_argument("--seeds", type=int, default=500, help="random files (default: 500)")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    results: dict[str, list[tuple[int, bool]]] = {"cases": [], "random": []}
    for path in sorted((arguments.cases / "smcdel").glob("*.smcdel.txt")):
        expected = smcdel_answers(path.with_suffix(".out").read_text(encoding="utf-8"))
        results["cases"].append((len(expected), agrees(bench, path, expected)))
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "random.smcdel.txt"
        for seed in range(arguments.seeds if arguments.smcdel else 0):
            path.write_text(Writer(seed).file(), encoding="utf-8")
            peer = bench.run(["env", "LC_ALL=C.UTF-8", arguments.smcdel, path])
            expected = smcdel_answers(peer.output)
            results["random"].append((len(expected), agrees(bench, path, expected)))
    start_table("files", "how many", "queries", "files that agree")
    for name, files in results.items():
        print_row([name, len(files), sum(n for n, _ in files), sum(same for _, same in files)])
    return 0 if all(same for files in results.values() for _, same in files) else 1


if __name__ == "__main__":
    sys.exit(main())
