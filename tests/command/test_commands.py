"""gmc convert, reach and logics, and the command line that all commands share."""

import re
import unittest

from support import ENGINES, FOUR, LECTURE, MODELS, CommandTest


class Convert(CommandTest):
    def test_worked_results(self):
        for words, expression in [(["<r>[s]~p"], "FP[r]{!FP[s]{!!p}}"),
                                  (["-ljm", "<r>[s]~p"], "FP[r]{!FP[le]{FP[s]{!!FP[le]{p}}}}"),
                                  (["--simplify", "<p?>q", "[p?]q"], "PG{p, q}\nBK{!p, q}")]:
            self.assertEqual(self.gmc("convert", *words).stdout, expression + "\n")


class Reach(CommandTest):
    def reached(self, *words):
        return self.json("reach", "--states", *words)["states"]

    def test_the_lecture_on_every_engine(self):
        for engine in ENGINES:
            for start, image in [("s0", "s1 s2"), ("s2,s3", "s2 s3"), ("s1, s2, s3", "s0 s2 s3")]:
                self.assertEqual(self.reached(LECTURE, "--step", "--from", start, "--engine",
                                              engine), image.split())
            self.assertEqual(self.json("reach", LECTURE, "--engine", engine), {"count": "4"})

    def test_relations(self):
        self.assertEqual(self.gmc("reach", FOUR, "--relation", "r ; s", "--states").stdout,
                         "2 states:\n  a\n  d\n")
        self.assertEqual(self.reached(FOUR, "--relation=s^", "--from=d", "--from=b"), list("bcd"))
        self.assert_refused("did you mean", "reach", FOUR, "--relation", "R")

    def test_names_need_no_quotes(self):
        model = self.write("m.json", '{"states": ["1,2", "x"],'
                                     '"relations": {"f(1)": [["1,2", "x"]]}}')
        self.assertEqual(self.reached(model, "--from", "1,2", "--relation", "f(1)", "--step"),
                         ["x"])


class Logics(CommandTest):
    def test_every_listed_logic_has_a_table(self):
        names = [line.split()[0] for line in self.gmc("logics").stdout.splitlines()]
        self.assertLessEqual({"km", "jm", "mu"}, set(names))
        for name in names:
            self.assertIn(f"logic {name}", self.gmc("logics", name).stdout)

    def test_a_printed_table_loads(self):
        table = self.write("mine.logic", self.gmc("logics", "km").stdout)
        self.gmc("check", FOUR, "<r>q", "-l", table)
        self.assertIn("logic km", self.gmc("logics", table).stdout)


class Usage(CommandTest):
    def test_options_stand_anywhere(self):
        self.assertEqual(self.gmc("-l", "km", "--states", "check", FOUR, "--", "<r>q").stdout,
                         self.gmc("check", FOUR, "<r>q", "--logic=km", "--states").stdout)
        self.assert_refused("--json: No such file", "check", "--", "--json", "p")

    def test_every_command_and_option_is_documented(self):
        names = re.findall(r"^  (\w+)  ", self.gmc("--help").stdout, re.MULTILINE)
        self.assertLessEqual({"check", "convert", "reach", "logics"}, set(names))
        manual = (MODELS.parent / "gmc/gmc.1").read_text(encoding="utf-8").replace("\\-", "-")
        for name in names:
            text = self.gmc(name, "--help").stdout
            self.assertEqual(text, self.gmc("help", name).stdout)
            for word in [f"gmc {name}", *re.findall(r"--[a-z-]+", text)]:
                self.assertTrue(word in manual, f"gmc.1 lacks {word}")

    def test_version(self):
        self.assertRegex(self.gmc("--version").stdout, r"^gmc \d+\.\d+\.\d+\n$")

    def test_bad_usage(self):
        for cause, *words in [("Usage:",), ("no command 'chek'", "chek"), ("missing", "check"),
                              ("missing", "convert"), ("too many", "reach", FOUR, "p"),
                              ("no option --fast", "check", "--fast"), ("no option -x", "-x"),
                              ("needs a value", "check", FOUR, "-l"), ("no value", "--json=1"),
                              ("convert has no option --at", "convert", "p", "--at", "a"),
                              ("more than once", "convert", "p", "-lkm", "-ljm"),
                              ("not 'fast'", "reach", FOUR, "--engine", "fast"),
                              ("not 'soon'", "reach", FOUR, "--timeout", "soon"),
                              ("not 'much'", "reach", FOUR, "--max-memory", "much"),
                              ("not 'xml'", "reach", FOUR, "--format", "xml")]:
            with self.subTest(cause):
                self.assert_refused(cause, *words)


if __name__ == "__main__":
    unittest.main()
