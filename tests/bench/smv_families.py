#!/usr/bin/env python3
"""Scalable SMV protocols, circuits and arithmetic, beside NuSMV with its best flags on each."""

import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from harness import Bench, argument_parser, figure, print_row, start_table
from smv_shapes import SHAPES
from smv_tools import LIMIT, gmc_verdicts, shown

FLAGS: list[list[str]] = [["-dynamic", "-df"], ["-df"], ["-dynamic"], []]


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


def commit(size: int) -> str:
    """Two-phase commit: a coordinator and `size` participants, each a fair process."""
    members = [f"m{i}" for i in range(size)]

    def each(joint: str, condition: str) -> str:
        return "(" + f" {joint} ".join(f"{member}.{condition}" for member in members) + ")"

    return f"""
MODULE participant(decision)
VAR at : {{working, prepared, committed, aborted}}; vote : {{none, yes, no}};
ASSIGN
  init(at) := working;
  next(at) := case
    at = working : {{prepared, aborted}};
    at = prepared & decision = commit : committed;
    at = prepared & decision = abort : aborted;
    TRUE : at; esac;
  init(vote) := none;
  next(vote) := case vote != none : vote; at = prepared : yes; at = aborted : no; TRUE : none; esac;
FAIRNESS running
MODULE main
VAR decision : {{open, commit, abort}};
  {" ".join(f"{member} : process participant(decision);" for member in members)}
ASSIGN
  init(decision) := open;
  next(decision) := case
    decision != open : decision;
    {each("&", "vote = yes")} : commit;
    {each("|", "vote = no")} : abort;
    TRUE : open; esac;
FAIRNESS running
CTLSPEC AG !({each("|", "at = committed")} & {each("|", "at = aborted")})
CTLSPEC AF ({each("&", "at = committed")} | {each("&", "at = aborted")})
CTLSPEC AF decision = commit
"""


def counted_pipeline(size: int) -> str:
    """An elastic pipeline of `size` stages with two-bit data, and a counter of its items."""
    stages = " ".join(
        f"s{i} : stage({f's{i - 1}.full, s{i - 1}.data' if i else 'offer, item'}, "
        f"{f's{i + 1}.ready' if i + 1 < size else 'take'});" for i in range(size))
    last = f"s{size - 1}"
    return f"""
MODULE stage(valid, incoming, onward)
VAR full : boolean; data : 0..3;
DEFINE ready := !full;
ASSIGN
  init(full) := FALSE; next(full) := full ? !onward : valid;
  init(data) := 0; next(data) := !full & valid ? incoming : data;
MODULE main
VAR offer : boolean; take : boolean; item : 0..3; items : 0..{size}; {stages}
DEFINE enters := offer & s0.ready; leaves := take & {last}.full;
ASSIGN
  init(items) := 0;
  next(items) := case
    enters & !leaves & items < {size} : items + 1;
    leaves & !enters & items > 0 : items - 1;
    TRUE : items; esac;
CTLSPEC AG items = count({", ".join(f"s{i}.full" for i in range(size))})
CTLSPEC AG EF items = 0
CTLSPEC AG (s0.full & s0.data = 3 -> AF {last}.data = 3)
"""


def full_division(size: int) -> str:
    """Division by repeated subtraction, with any divisor below `size`, against `/` and `mod`."""
    top = size - 1
    return f"""
MODULE main
FROZENVAR a : 0..{top}; b : 1..{top};
VAR rest : 0..{top}; quotient : 0..{top};
DEFINE busy := rest >= b;
ASSIGN
  init(rest) := a; next(rest) := busy ? rest - b : rest;
  init(quotient) := 0; next(quotient) := busy & quotient < {top} ? quotient + 1 : quotient;
CTLSPEC AG (!busy -> quotient = a / b & rest = a mod b)
CTLSPEC AF !busy
CTLSPEC AG quotient < {top}
"""


FAMILIES: list[tuple[Callable[[int], str], list[int]]] = [
    (filter_lock, [4, 5, 6]), (pipeline, [8, 16, 32]), (division, [128, 256, 512]),
    (commit, [10, 20, 40]), (counted_pipeline, [10, 20, 40]), (full_division, [32, 128, 512])]


def nusmv_at_its_best(bench: Bench, nusmv: Path, path: Path) -> tuple[float, str, str]:
    """The seconds, the flags and the verdicts of its fastest run."""
    best = (float(LIMIT), "", "unfinished")
    for flags in FLAGS:
        run = bench.run([nusmv, "-dcx", *flags, path], best[0])
        if run.status == 0 and run.seconds < best[0]:
            verdicts = "".join("T" if line.endswith("true") else "F"
                               for line in run.output.splitlines()
                               if line.startswith("-- specification"))
            best = (run.seconds, " ".join(flags), verdicts)
    return best


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--nusmv", type=Path, help="the NuSMV program")
    parser.add_argument("--sizes", type=int, default=3, help="how many sizes of each family")
    parser.add_argument("--only", nargs="+", help="the names of the families to run")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    ratios = []
    all_agree = True
    start_table("model", "verdicts", "gmc s", "gmc MB", "NuSMV s", "its flags", "times faster")
    with tempfile.TemporaryDirectory() as folder:
        for family, sizes in FAMILIES + SHAPES:
            if arguments.only and family.__name__ not in arguments.only:
                continue
            for size in sizes[:arguments.sizes]:
                path = Path(folder) / f"{family.__name__}-{size}.smv"
                path.write_text(family(size), encoding="utf-8")
                ours = bench.median([bench.gmc, "check", path, "--json"], LIMIT)
                row: list[object] = [path.stem, gmc_verdicts(ours), shown(ours.seconds),
                                     ours.megabytes]
                if arguments.nusmv:
                    seconds, flags, verdicts = nusmv_at_its_best(bench, arguments.nusmv, path)
                    # Both give CTL's verdicts before LTL's.
                    own = re.sub("[^TF]", "", gmc_verdicts(ours))
                    all_agree &= ours.timed_out or verdicts in (own, "unfinished")
                    ratios.append(seconds / ours.seconds)
                    row += [shown(seconds), flags, ratios[-1]]
                print_row(row)
    if ratios:
        print(f"\nGeometric mean: {figure(geometric_mean(ratios))} times faster than NuSMV; "
              f"the verdicts {'agree' if all_agree else 'DIFFER'}.")
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
