#!/usr/bin/env python3
"""Writes the C file that holds the shipped tables: embed-tables.py OUTPUT TABLE..."""

import sys
from pathlib import Path


def c_array(text: str) -> str:
    """An array rather than a literal, whose length C limits."""
    return "(const char *)(const unsigned char[]){%s}" % ",".join(map(str, text.encode() + b"\0"))


def entry(table: Path) -> str:
    text = table.read_text(encoding="utf-8")
    comments = (line.lstrip("# ") for line in text.splitlines() if line.startswith("#"))
    return "    {%s},\n" % ", ".join(map(c_array, (table.stem, next(comments, ""), text)))


def main(output: str, *tables: str) -> None:
    Path(output).write_text(
        '#include "logic/load.h"\n\nconst shipped_table SHIPPED_TABLES[] = {\n'
        + "".join(entry(Path(table)) for table in tables)
        + f"}};\nconst size_t SHIPPED_TABLE_COUNT = {len(tables)};\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
