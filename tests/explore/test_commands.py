"""gmc explain and gmc draw, and what they share with the searches."""

import json
import os
import resource
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from support import FOUR, LECTURE, MODELS, CommandTest

NAMES = ['a"b', "\\N\\l\\", "<b>x</b>", "$\\input{x}%#_^~", "&amp;&lt;&#65;", "é]]>--"]

COUNTER = """MODULE main
IVAR up : boolean;
VAR x : 0..3; still : boolean;
ASSIGN init(x) := 0; init(still) := TRUE; next(still) := still;
  next(x) := up & x < 3 ? x + 1 : x;
INVARSPEC x < 2
SPEC AG x < 4
LTLSPEC G (x = 3 -> !up)
"""

needs_graphviz = unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")


class AwkwardNames(CommandTest):
    def setUp(self):
        super().setUp()
        steps = {"r" + name: [[NAMES[0], name]] for name in NAMES}
        letters = {"p" + name: [name] for name in NAMES[:4]}
        self.model = self.write("m.json", json.dumps(
            {"states": NAMES, "initial": NAMES[:1], "letters": letters, "relations": steps}))

    def texts(self, *words):
        done = self.gmc("draw", *words, "--to", "svg")
        self.assertEqual(done.stderr, "")
        picture = ElementTree.fromstring(done.stdout)
        return {text.text.strip() for text in picture.iter("{http://www.w3.org/2000/svg}text")}

    def test_json(self):
        root = self.json("explain", self.model, "[]true")["results"][0]["explanation"]
        self.assertEqual({(child["steps"][0]["relation"], child["state"])
                          for child in root["children"]}, {("r" + name, name) for name in NAMES})

    @needs_graphviz
    def test_svg(self):
        expected = {*NAMES, *("r" + name for name in NAMES), *("p" + name for name in NAMES[:4])}
        self.assertEqual(self.texts(self.model), expected)
        self.assertLessEqual(expected, self.texts("explanation", self.model, "[]true"))
        self.assertIn(NAMES[2] + " = 010", " ".join(self.texts("bdd", self.model)))
        formula = " & ".join(json.dumps(name, ensure_ascii=False) for name in NAMES)
        self.assertEqual(self.texts("formula", formula), {"x", *NAMES})

    @needs_graphviz
    def test_tikz(self):
        tikz = self.gmc("draw", self.model, "--to", "tikz").stdout
        self.assertIn(r"{\$\textbackslash{}input\{x\}\%\#\_\textasciicircum{}", tikz)
        self.assertNotIn(r"\input", tikz)
        self.assertNotIn(r"\N", tikz)
        if shutil.which("pdflatex") and os.environ.get("GMC_TEST_TEX"):
            self.write("t.tex", r"\documentclass{article}\usepackage{tikz,amssymb}"
                       r"\begin{document}" + tikz + r"\end{document}")
            subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=self.folder, check=True,
                           stdin=subprocess.DEVNULL, capture_output=True)


class Explain(CommandTest):
    def test_failing_specifications_give_traces(self):
        results = self.json("explain", self.write("m.smv", COUNTER), status=1)["results"]
        self.assertEqual([(result["spec"], result["kind"]) for result in results],
                         [(1, "invar"), (3, "ltl")])
        invariant, linear = (result["explanation"]["trace"] for result in results)
        self.assertEqual(invariant["values"], {"x": "0", "still": "TRUE"})
        self.assertEqual([(step["inputs"], step["changes"]) for step in invariant["steps"]],
                         [({"up": "TRUE"}, {"x": "1"}), ({"up": "TRUE"}, {"x": "2"})])
        self.assertIn("loop", linear)
        self.assertIn({"up": "TRUE"}, [step["inputs"] for step in linear["steps"][3:]])

    def test_one_specification(self):
        text = self.gmc("explain", self.write("m.smv", COUNTER), "--spec", "2").stdout
        self.assertIn("specification 2 (ctl) holds", text)

    def test_bad_usage(self):
        model = self.write("m.smv", COUNTER)
        self.assert_refused("no specification 4", "explain", model, "--spec", "4")
        self.assert_refused("whole number", "explain", model, "--more", "-1")
        self.assert_refused("not both", "explain", model, "true", "--spec", "1")
        self.assert_refused("nothing to explain", "explain", FOUR)


class FormulaFile(CommandTest):
    def test_every_command_takes_a_deep_formula(self):
        formula = ["-f", self.write("deep", "<r>" * 100000 + "p")]
        for words in ["explain", FOUR], ["valid", FOUR], ["refute"]:
            self.gmc(*words, *formula, status=1)
        self.gmc("compare", "-l", "km", "-l", "pdl", "--max-states", "1", *formula)
        self.assertIn("…", self.gmc("draw", "formula", *formula).stdout)
        self.assert_refused("one formula, not 2", "refute", "p", *formula)
        self.assert_refused("give a formula", "valid", FOUR)

    def test_compare_reads_a_pipe_once_for_both_logics(self):
        words = "compare", "-l", "km", "-l", "jm"
        self.assertEqual(self.gmc(*words, "-f", "-", input="~~p\n", status=1).stdout,
                         self.gmc(*words, "~~p", status=1).stdout)


class Draw(CommandTest):
    @needs_graphviz
    def test_every_shipped_logic_and_its_example(self):
        for model in sorted((MODELS / "catalogue").glob("*.json")):
            for words in ("logic", model.stem), ("model", model):
                with self.subTest(words):
                    self.assertEqual(self.gmc("draw", *words, "--to", "svg").stderr, "")

    @needs_graphviz
    def test_the_extension_chooses_the_format(self):
        for name, start in ("a.SVG", "<?xml"), ("a.tex", "% Needs"), ("a.dot", "digraph"):
            self.gmc("draw", "bdd", LECTURE, "-o", self.folder / name)
            self.assertTrue((self.folder / name).read_text(encoding="utf-8").startswith(start))

    @needs_graphviz
    def test_a_failed_write_leaves_the_older_picture(self):
        def limit():
            size = len(dot) + 100
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        dot = self.gmc("draw", FOUR).stdout
        for name in "a.svg", "a.tex":
            path = self.write(name, "old")
            self.assert_refused("too large", "draw", FOUR, "-o", path, preexec_fn=limit)
            self.assertEqual(path.read_text(encoding="utf-8"), "old")
        self.assertIn("</svg>", self.gmc("draw", FOUR, "--to", "svg", preexec_fn=limit).stdout)

    def test_a_timeout_ends_the_layout(self):
        """A stand-in that lived on would hold the error output open, and the run would not end."""
        self.write("dot", "#!/bin/sh\nexec sleep 600\n").chmod(0o755)
        path = f"{self.folder}:{os.environ['PATH']}"
        self.gmc("draw", FOUR, "--to", "svg", "--timeout", "0.2", status=3,
                 env={**os.environ, "PATH": path})

    def test_symbolic_models(self):
        model = self.write("m.smv", COUNTER)
        self.assertIn("in all of these: still", self.gmc("draw", model).stdout)
        self.assertIn("x.0′", self.gmc("draw", "bdd", model).stdout)
        self.assertIn("✗", self.gmc("draw", "explanation", model, "--spec", "1").stdout)

    def test_bad_usage(self):
        self.assert_refused("not 'png'", "draw", FOUR, "-o", self.folder / "a.png")
        self.assert_refused("--to svg", "draw", FOUR, "--format", "svg")
        self.assert_refused("needs a model", "draw", "bdd")
        self.assert_refused("takes no --at", "draw", "formula", "p", "--at", "a")
        self.assert_refused("a formula or --spec", "draw", "explanation", FOUR)
        self.assert_refused("cannot run Graphviz", "draw", FOUR, "--to", "svg",
                            env={**os.environ, "PATH": str(self.folder)})


if __name__ == "__main__":
    unittest.main()
