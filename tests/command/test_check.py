"""gmc check."""

import gzip
import json
import resource
import unittest

from support import ENGINES, FOUR, TWO, CommandTest

AUT = 'des (0,3,3)\n(0,"send(1, d)",1)\n(1,tau,2)\n(2,"b|a",0)\n'


class Verdicts(CommandTest):
    def test_worked_results_on_every_engine(self):
        for engine in ENGINES:
            with self.subTest(engine):
                self.assertEqual(
                    self.json("check", FOUR, "<r>[s]~p", "--states", "--engine", engine),
                    {"results": [
                        {"formula": "<r>[s]~p", "holds": True, "count": "1", "states": ["a"]}]})
                for formula in "p | ~p", "~~p -> p":
                    self.assertEqual(
                        self.states(TWO, formula, "-l", "jm", "--engine", engine, status=1),
                        ["later"])

    def test_text_says_what_was_judged_and_where_it_fails(self):
        self.assertEqual(self.gmc("check", FOUR, "<r>q", "p | q", "--states", status=1).stdout,
                         "holds: <r>q\n  judged the initial state a\n  true at 1 state:\n    a\n"
                         "fails: p | q\n  judged the initial state a\n  false at a\n"
                         "  true at 2 states:\n    b\n    d\n")
        model = self.write("m.json", '{"states": 3, "letters": {"p": [0, 2]}}')
        self.assertEqual(self.gmc("check", model, "p", status=1).stdout,
                         "fails: p\n  judged all 3 states\n  false at 1\n")

    def test_at(self):
        self.assertIn("given state d", self.gmc("check", FOUR, "p", "--at", "d").stdout)
        self.assertIn("false at b",
                      self.gmc("check", FOUR, "p", "--at=d", "--at=b", status=1).stdout)
        self.assert_refused("did you mean 'd'", "check", FOUR, "p", "--at", "D")

    def test_formulas_keep_the_order_of_the_command_line(self):
        file = self.write("formulas", "\ufeff# two\r\n<r>q\r\n\r\n~p")
        results = self.json("check", FOUR, "true", "-f", file, "q", "-f", file, status=1)["results"]
        self.assertEqual([result["formula"] for result in results],
                         ["true", "<r>q", "~p", "q", "<r>q", "~p"])

    def test_a_users_table_and_its_conditions(self):
        table = self.write("t.logic", 'logic t extends km\nrequire "loops": identity <= any\n')
        self.assert_refused("loops", "check", FOUR, "true", "-l", table)
        self.gmc("check", FOUR, "true", "-l", table, "--ignore-conditions")

    def test_names_stay_text_in_json(self):
        names = ['a"b', "c\\d", "e\nf\x01", "é世"]
        model = self.write("m.json", json.dumps({"states": names, "letters": {'p"': names}}))
        self.assertEqual(self.states(model, r'"p\""'), names)

    def test_errors_have_positions(self):
        self.assert_refused("formulas:2:4:", "check", FOUR, "-f", self.write("formulas", "p\np &&"))
        self.assert_refused("m.json:2:2:", "check", self.write("m.json", '{\n "x": 1}'), "p")
        self.assert_refused("did you mean 'p'", "check", FOUR, "P", "--json")
        self.assert_refused("put -f before", "check", FOUR, self.write("f.mcf", "true"))
        self.assert_refused("nothing to check", "check", FOUR)

    def test_a_late_error_keeps_the_document_whole(self):
        document = self.json("check", FOUR, "true", "nowhere", status=2)
        self.assertEqual(len(document["results"]), 1)
        self.assertIn("nowhere", document["error"]["message"])


class Formats(CommandTest):
    def test_aut_with_mcf(self):
        model = self.write("m.AUT.gz", gzip.compress(AUT.encode()))
        formula = self.write("f.mcf", "% a cycle\nnu X.\n <send(1,d).tau.a|b>X\n")
        self.assertEqual(self.states(model, "-f", formula), ["0"])
        self.assertEqual(len(self.gmc("check", model, "-f", formula).stdout.splitlines()), 2)

    def test_formulas_as_people_save_them(self):
        text = "\ufeff% é\r\n\r\n<r>\r\ntrue"
        self.gmc("check", FOUR, "-f", self.write("f.MCF", text))
        self.gmc("check", FOUR, "-f", "-", "-l", "mcf", input=text)
        self.assert_refused("UTF-16", "check", FOUR, "-f", self.write("f", "p".encode("utf-16")))

    def test_an_absent_action_is_reported(self):
        done = self.gmc("check", self.write("m.aut", AUT), '[any*]["error"]false')
        self.assertRegex(done.stderr, "warning.*error")

    def test_standard_input(self):
        self.assertEqual(self.states("-", "<tau>true", input=AUT, status=1), ["1"])
        self.gmc("check", "/dev/stdin", "<r>q", input=FOUR.read_text())
        self.assert_refused("<stdin>:1:1:", "check", "-", "p", "--format", "json", input=AUT)


class Specifications(CommandTest):
    COUNTER = """-- counts to 2, and starts again
        MODULE main
        VAR x : 0..2;
        ASSIGN init(x) := 0; next(x) := (x + 1) mod 3;
        CTLSPEC AG EF x = 0
        INVARSPEC x < 2
        COMPUTE MIN[x = 0, x = 2]
        """

    def test_json(self):
        results = self.json("check", self.write("m.smv", self.COUNTER), status=1)["results"]
        self.assertEqual([(result["kind"], result.get("holds"), result.get("value"))
                          for result in results],
                         [("ctl", True, None), ("invar", False, None), ("compute", None, "2")])

    def test_text_from_a_pipe(self):
        lines = self.gmc("check", "-", input="-- padding\n" * 9 + self.COUNTER + "--\n" * 99999,
                         status=1).stdout.splitlines()
        self.assertEqual([line.split(":")[0] for line in lines if not line.startswith(" ")],
                         ["holds (ctl)", "fails (invar)", "2 (compute)"])
        self.assertIn("  false at x = 2", lines)

    def test_a_typed_formula_replaces_them(self):
        model = self.write("m.smv", self.COUNTER)
        self.assertEqual(self.states(model, 'AX "x = 0"', "--at", "x = 2"), ["x = 2"])
        self.assert_refused("--at needs a formula", "check", model, "--at", "x = 2")


class Dot(CommandTest):
    def setUp(self):
        super().setUp()
        if "without Graphviz" in self.gmc("reach", self.write("e.dot", ""), status=2).stderr:
            self.skipTest("built without Graphviz")

    def test_attributes(self):
        model = self.write("m.GV", """digraph {
            a [initial=true]; "b é" [letters="p, q"]
            a -> {"b é" c} [label=go]; c -> a }""")
        self.assertEqual(self.states(model, "<go>(p & q) & <go><r>true"), ["a"])

    def test_an_undirected_edge_goes_both_ways(self):
        self.assertEqual(self.states("-", "<>true", "--format=dot", input="graph { a -- b }"),
                         ["a", "b"])

    def test_files_as_people_save_them(self):
        lines = ["\ufeffdigraph { // é", 'a [initial=yes]; "b é" [letters=p]',
                 'a -> "b é" [label="g\\', 'o"] }']
        for ending in "\r\n", "\r":
            text = ending.join(lines)
            self.gmc("check", self.write("m.DOT", text), "<go>p")
            self.gmc("check", self.write("m.gv.GZ", gzip.compress(text.encode())), "<go>p")
            self.gmc("check", "-", "<go>p", "--format=DOT", input=text)

    def test_subgraphs_share_their_nodes(self):
        model = self.write("m.dot", """digraph { subgraph s { node [letters=p]; c; b }
            subgraph t { a -> b; subgraph { d -> c [label=go] } } }""")
        self.assertEqual(self.states(model, "<r>p | <go>p", status=1), ["a", "d"])

    def test_many_attributes(self):
        nodes = "".join(f"n{x} [letters=p{x}, unused{x}=1]; " for x in range(200))
        self.assertEqual(self.states(self.write("m.dot", f"digraph {{ {nodes} }}"), "p0 | p150",
                                     status=1), ["n0", "n150"])

    def test_one_line_with_millions_of_edges_can_be_stopped(self):
        nodes = " ".join(f"n{x}" for x in range(3000))
        model = self.write("m.dot", f"digraph {{ {{{nodes}}} -> {{{nodes}}} -> {{{nodes}}} }}")
        done = self.gmc("reach", model, "--timeout=0.05", status=3,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (2, 2)))
        self.assertIn("time limit", done.stderr)

    def test_errors(self):
        for text, cause in [("digraph {\n a -> }", "line 2"), ("digraph {}", "one state"),
                            ("digraph {a} digraph {b}", "exactly one"),
                            ("digraph { a [initial=maybe] }", "'maybe'"),
                            ("digraph {" + "a -> " * 20000 + "b }", "so long a chain"),
                            ('digraph { "%a" }', "starts with %"),
                            ("digraph {a}".encode("utf-16"), "UTF-16")]:
            self.assert_refused(cause, "reach", self.write("m.dot", text))


if __name__ == "__main__":
    unittest.main()
