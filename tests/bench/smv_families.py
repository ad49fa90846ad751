#!/usr/bin/env python3
"""Three scalable families of SMV models, beside NuSMV with its best flags on each."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from harness import Bench, argument_parser, figure, print_row, start_table
from smv_tools import LIMIT, gmc_verdicts, shown

FLAGS = [["-dynamic", "-df"], ["-df"], ["-dynamic"], []]


def filter_lock(n: int) -> str:
    """Peterson's mutual exclusion for n processes."""
    text = f"MODULE main\nVAR victim : array 1..{n - 1} of 0..{n - 1};\n"
    for i in range(n):
        ahead = " | ".join(f"p{j}.level >= p{i}.level" for j in range(n) if j != i)
        text += f"p{i} : process user({i}, victim, {ahead});\n"
    yields = "".join(f"next(victim[{k}]) := pc = yield & level = {k} ? id : victim[{k}];\n"
                     for k in range(1, n))
    is_victim = " | ".join(f"level = {k} & victim[{k}] = id" for k in range(1, n))
    return text + f"""SPEC AG !(p0.pc = critical & p1.pc = critical)
SPEC AG (p0.pc = wait -> EF p0.pc = critical)
MODULE user(id, victim, is_behind)
VAR pc : {{rest, climb, yield, wait, critical}}; level : 0..{n - 1};
ASSIGN init(pc) := rest; init(level) := 0;
next(level) := case pc = climb & level < {n - 1} : level + 1; pc = critical : 0; TRUE : level; esac;
next(pc) := case
  pc = rest : {{rest, climb}};
  pc = climb : level < {n - 1} ? yield : critical;
  pc = yield : wait;
  pc = wait : is_behind & ({is_victim}) ? wait : climb;
  TRUE : rest;
esac;
{yields}"""


def pipeline(n: int) -> str:
    """An elastic pipeline of n stages, whose words each carry their complement as a check."""
    text = """MODULE stage(offered, word_in, check_in, is_taken)
VAR full : boolean; value : unsigned word[4]; check : unsigned word[4];
DEFINE ready := !full | is_taken;
ASSIGN init(full) := FALSE; init(value) := 0ud4_0; init(check) := 0ud4_15;
next(full) := ready ? offered : full;
next(value) := ready & offered ? word_in + 0ud4_1 : value;
next(check) := ready & offered ? check_in - 0ud4_1 : check;
MODULE main
VAR offer : boolean; take : boolean; data : unsigned word[4];
"""
    for i in range(n):
        source = f"s{i - 1}.full, s{i - 1}.value, s{i - 1}.check" if i else "offer, data, !data"
        text += f"s{i} : stage({source}, {f's{i + 1}.ready' if i < n - 1 else 'take'});\n"
    return text + f"""FAIRNESS take
SPEC AG s{n - 1}.value = !s{n - 1}.check
SPEC AG (s0.full -> AF s{n - 1}.full)
"""


def division(n: int) -> str:
    """Division of numbers below n by repeated subtraction."""
    return f"""MODULE main
FROZENVAR dividend : 0..{n - 1}; divisor : 1..15;
VAR rest : 0..{n - 1}; quotient : 0..{n - 1};
DEFINE goes_on := rest >= divisor & quotient < {n - 1};
ASSIGN init(rest) := dividend; init(quotient) := 0;
next(rest) := goes_on ? rest - divisor : rest;
next(quotient) := goes_on ? quotient + 1 : quotient;
SPEC AG quotient * divisor + rest = dividend
SPEC AF rest < divisor
"""


FAMILIES: list[tuple[Callable[[int], str], list[int]]] = [
    (filter_lock, [4, 5, 6]), (pipeline, [8, 16, 32]), (division, [128, 256, 512])]


def nusmv_at_its_best(bench: Bench, nusmv: Path, path: Path) -> tuple[float, str, str]:
    """The seconds, the flags and the verdicts of its fastest run."""
    best = (float(LIMIT), "", "unfinished")
    for flags in FLAGS:
        run = bench.run([nusmv, "-dcx", *flags, path], best[0])
        if run.status == 0 and run.seconds < best[0]:
            verdicts = "".join("T" if line.endswith("true") else "F"
                               for line in run.output.splitlines()
                               if line.startswith("-- specification"))
            best = (run.seconds, " ".join(flags), f"ctl={verdicts}")
    return best


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--nusmv", type=Path, help="the NuSMV program")
    parser.add_argument("--sizes", type=int, default=3, help="how many sizes of each family")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    ratios = []
    all_agree = True
    start_table("model", "verdicts", "gmc s", "gmc MB", "NuSMV s", "its flags", "times faster")
    with tempfile.TemporaryDirectory() as folder:
        for family, sizes in FAMILIES:
            for size in sizes[:arguments.sizes]:
                path = Path(folder) / f"{family.__name__}-{size}.smv"
                path.write_text(family(size), encoding="utf-8")
                ours = bench.median([bench.gmc, "check", path, "--json"], LIMIT)
                row: list[object] = [path.stem, gmc_verdicts(ours), shown(ours.seconds),
                                     ours.megabytes]
                if arguments.nusmv:
                    seconds, flags, verdicts = nusmv_at_its_best(bench, arguments.nusmv, path)
                    all_agree &= verdicts in (gmc_verdicts(ours), "unfinished")
                    ratios.append(seconds / ours.seconds)
                    row += [shown(seconds), flags, ratios[-1]]
                print_row(row)
    if ratios:
        print(f"\nGeometric mean: {figure(geometric_mean(ratios))} times faster than NuSMV; "
              f"the verdicts {'agree' if all_agree else 'DIFFER'}.")
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
