"""valid, refute and compare."""

import json
import unittest

from support import FOUR, TWO, CommandTest


class Search(CommandTest):
    def test_check_reads_what_refute_writes(self):
        path = self.folder / "found.json"
        found = self.json("refute", "-l", "jm", "(p -> q) | (q -> p)", "-o", path, status=1)
        self.assertEqual((found["found"], found["state"]), (True, "w0"))
        self.assertEqual(found["model"], json.loads(path.read_text()))
        self.assertEqual(self.states(path, "-l", "jm", "(p -> q) | (q -> p)", status=1),
                         ["w1", "w2"])

    def test_finding_none_names_the_bounds_and_writes_nothing(self):
        path = self.folder / "found.json"
        self.assertEqual(self.json("refute", "[r]p -> [r][r]p", "--max-states", "1", "-o", path),
                         {"found": False, "max_states": 1, "max_auxiliary": 0})
        self.assertFalse(path.exists())

    def test_valid(self):
        self.assertEqual(self.json("valid", TWO, "-l", "jm", "~p | ~~p"),
                         {"found": False, "valid": True})
        broken = self.json("valid", TWO, "-l", "jm", "q | ~q", status=1)
        self.assertEqual((broken["state"], broken["model"]["letters"]), ("now", {"q": ["later"]}))

    def test_compare(self):
        found = self.json("compare", "-l", "km", "-l", "jm", "~p", status=1)
        self.assertEqual(found["holds"], [True, False])
        same = self.gmc("compare", "-l", "km", "-l", "pdl", "<r>p")
        self.assertIn("no disagreement", same.stdout)

    def test_bad_usage(self):
        self.assert_refused("two logics", "compare", "-l", "km", "p")
        self.assert_refused("whole number", "refute", "p", "--max-states", "-1")
        self.assert_refused("at least one state", "refute", "p", "--max-states", "0")
        self.assert_refused("no relation 't'", "valid", FOUR, "<t>p")
        self.assert_refused("missing", "refute", "p", "-o", self.folder / "missing/found.json")


if __name__ == "__main__":
    unittest.main()
