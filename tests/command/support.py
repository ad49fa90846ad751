"""Runs the gmc command that the environment's GMC names."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

GMC = os.environ["GMC"]
MODELS = Path(__file__).resolve().parents[2] / "examples/models"
FOUR = MODELS / "four-states.json"
TWO = MODELS / "two-worlds.json"
LECTURE = MODELS / "lecture.json"
ENGINES = ["auto", "bdd", "explicit", "local"]


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def gmc(self, *words, status=0, **options):
        options = {"stdout": subprocess.PIPE, "input": "", **options}
        done = subprocess.run([GMC, *words], stderr=subprocess.PIPE, encoding="utf-8", timeout=60,
                              **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, *words, **options):
        return json.loads(self.gmc("--json", *words, **options).stdout)

    def states(self, *words, **options):
        """Where the one formula of a check is true."""
        return self.json("check", "--states", *words, **options)["results"][0]["states"]

    def assert_refused(self, cause, *words, **options):
        done = self.gmc(*words, status=2, **options)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stdout, "")
