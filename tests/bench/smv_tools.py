"""Verdicts of gmc and of NuSMV, in the form of smv/expected.tsv."""

import json
import re
from pathlib import Path

from harness import Bench, Run, figure

KINDS = ["ctl", "ltl", "invar", "compute"]
LIMIT = 20  # seconds of CPU


def summary(verdicts: list[tuple[str, str]]) -> str:
    """Pairs of a kind and a verdict, as in `ctl=TF;compute=3,4`."""
    groups = {kind: [value for own, value in verdicts if own == kind] for kind in KINDS}
    return ";".join(f"{kind}={(',' if kind == 'compute' else '').join(values)}"
                    for kind, values in groups.items() if values) or "-"


def gmc_verdicts(run: Run) -> str:
    if run.timed_out:
        return "unfinished"
    if "holds no specification" in run.errors:
        return "-"
    if run.status not in (0, 1):
        return "error" if run.status == 2 else f"status {run.status}"
    return summary([(result["kind"], result.get("value") or "FT"[result["holds"]])
                    for result in json.loads(run.output)["results"]])


def gmc_reachable(bench: Bench, path: Path, limit: float) -> str:
    run = bench.run([bench.gmc, "reach", path, "--json"], limit)
    return str(json.loads(run.output)["count"]) if run.status == 0 else "unfinished"


def nusmv_verdicts(bench: Bench, nusmv: Path, path: Path, limit: float) -> tuple[str, str]:
    """The verdicts in the order of NuSMV's list of properties, and the reachable count."""
    script = path.with_suffix(".commands")
    commands = ["set on_failure_script_quits", "go", "print_reachable_states", "check_property",
                "show_property", "check_ctlspec -p FALSE", "quit"]
    script.write_text("".join(f"{command}\n" for command in commands), encoding="utf-8")
    run = bench.run([nusmv, "-dcx", "-source", script, path], limit)
    count = re.search(r"reachable states: (\S+)", run.output)
    found = re.findall(r"^\s*\[(CTL|LTL|Invar|Quantitative)\s+(\S+)", run.output, re.M)
    if run.timed_out or not count or not found:
        return ("unfinished" if run.timed_out else "error"), "-"
    if re.search(r"specification FALSE\s+is true", run.output):  # no initial state is fair
        return "error", "-"
    spellings = {"Quantitative": "compute", "True": "T", "False": "F", "Infinite": "infinity"}
    return summary([(spellings.get(kind, kind.lower()), spellings.get(value, value.lower()))
                    for kind, value in found]), count[1]


def nusmv_seconds(bench: Bench, nusmv: Path, flags: list[str], path: Path) -> float:
    """Its time without counterexamples, which gmc does not print either; at most LIMIT."""
    run = bench.median([nusmv, "-dcx", *flags, path], LIMIT)
    return LIMIT if run.timed_out else min(run.seconds, LIMIT)


def shown(seconds: float) -> str:
    return f">{LIMIT}" if seconds >= LIMIT - 0.05 else figure(seconds)
