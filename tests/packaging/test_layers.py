"""The shape of the source tree."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIB = ROOT / "lib"
LAYERS = re.findall(r"^subdir\('(\w+)'\)", (LIB / "meson.build").read_text(), re.MULTILINE)


def includes(folder):
    """Each (file, header) under the folder."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".c", ".h", ".y", ".re"):
            text = path.read_text(encoding="utf-8")
            for header in re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', text, re.M):
                yield path, header


class Layers(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        self.assertCountEqual([path.name for path in LIB.iterdir() if path.is_dir()], LAYERS)

    def test_a_folder_includes_only_those_above_it(self):
        for index, layer in enumerate(LAYERS):
            for path, header in includes(LIB / layer):
                self.assertNotIn(header.split("/")[0], [*LAYERS[index + 1:], ".."], path)

    def test_only_one_folder_sees_buddy(self):
        users = {path.relative_to(LIB).parts[0] for path, header in includes(LIB)
                 if header in ("bdd.h", "fdd.h", "bvec.h")}
        self.assertEqual(users, {"bdd"})

    def test_the_examples_use_only_the_public_api(self):
        for path, header in includes(ROOT / "examples"):
            self.assertFalse((LIB / header).exists() or ".." in header, f"{path}: {header}")


if __name__ == "__main__":
    unittest.main()
