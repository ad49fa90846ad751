"""The manual's examples print what it says."""

import re
import shlex
import subprocess
import unittest

from support import GMC, MODELS, CommandTest

ROOT = MODELS.parents[1]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return [body for name, body in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)
            if name == language]


def output(line, folder):
    return subprocess.run([GMC, *shlex.split(line)[1:]], cwd=folder, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", check=False).stdout


class Manual(CommandTest):
    def test_the_readmes_first_command(self):
        line = blocks("README.md", "sh")[0].splitlines()[0]
        self.assertEqual(output(line, ROOT), blocks("README.md", "")[0])

    def test_the_sample_models(self):
        for language, name, count in ("json", "m.json", "3"), ("", "m.aut", "2"):
            model = self.write(name, blocks("docs/models.md", language)[0])
            self.assertEqual(self.json("check", model, "true")["results"][0]["count"], count)


if __name__ == "__main__":
    unittest.main()
