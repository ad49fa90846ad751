"""The manual's examples that are not transcripts, which tests/docs runs."""

import re
import shlex
import unittest

from support import MODELS, CommandTest

ROOT = MODELS.parents[1]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return [body for name, body in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)
            if name == language]


class Manual(CommandTest):
    def test_the_readmes_first_command(self):
        line = blocks("README.md", "sh")[0].splitlines()[0]
        self.assertEqual(self.gmc(*shlex.split(line)[1:], cwd=ROOT).stdout,
                         blocks("README.md", "")[0])

    def test_the_sample_models(self):
        for language, name, count in ("json", "m.json", "3"), ("", "m.aut", "2"):
            model = self.write(name, blocks("docs/models.md", language)[0])
            self.assertEqual(self.json("check", model, "true")["results"][0]["count"], count)

    def test_the_sample_smcdel_file(self):
        path = self.write("two.smcdel.txt", blocks("docs/knowledge.md", "")[0])
        results = self.json("check", path)["results"]
        self.assertEqual([(r["kind"], r["holds"]) for r in results],
                         [("true", True), ("valid", True), ("where", True)])
        self.assertEqual(results[2]["count"], "1")


if __name__ == "__main__":
    unittest.main()
