"""Limits, Ctrl-C, progress, and output that cannot be written."""

import json
import os
import pty
import resource
import select
import signal
import subprocess
import time
import unittest

from support import FOUR, GMC, CommandTest

STATES = 200000
# Each nested binder visits every state again, so this never ends.
ENDLESS = "E here i. E here j. E here k. (D i & D j & D k & [](i & j & k) & E(i & <>j & <><>k))"
BINDERS = """logic binders extends km
bind(i: var, a) := here i. a
notation bind "here _ . _" 0
"""


def allow_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Limits(CommandTest):
    def setUp(self):
        super().setUp()
        edges = "".join(f"({x},a,{(x + 1) % STATES})\n" for x in range(STATES))
        self.ring = self.write("ring.aut", f"des (0,{STATES},{STATES})\n{edges}")
        self.endless = ["check", self.ring, "-l", self.write("binders.logic", BINDERS),
                        "--engine", "explicit", "<>true", ENDLESS]

    def start(self, *words, **options):
        process = subprocess.Popen([GMC, *words], stdout=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_a_timeout_keeps_the_verdicts_found(self):
        done = self.gmc(*self.endless, "--timeout", "1", "--json", status=3)
        document = json.loads(done.stdout)
        self.assertEqual([result["holds"] for result in document["results"]], [True])
        self.assertEqual(document["error"]["kind"], "timeout")
        self.assertIn("time limit of 1 s", done.stderr)

    def test_a_timeout_ends_a_wait_for_input(self):
        read_end, write_end = os.pipe()
        self.addCleanup(os.close, read_end)
        self.addCleanup(os.close, write_end)
        document = self.json("check", "-", "p", "--timeout=0.05", status=3, input=None,
                             stdin=read_end)
        self.assertEqual(document["results"], [])

    def test_the_memory_limit(self):
        document = self.json("reach", self.ring, "--max-memory", "1M", status=3)
        self.assertIn("memory limit", document["error"]["message"])

    def test_progress_on_a_terminal_and_ctrl_c(self):
        terminal, its_device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, its_device)
        process = self.start(*self.endless, stderr=its_device, preexec_fn=allow_ctrl_c)
        self.assertEqual(process.stdout.readline(), "holds: <>true\n")
        self.assertTrue(select.select([terminal], [], [], 30)[0])
        self.assertIn(b" MB)", os.read(terminal, 1000))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(30), -signal.SIGINT)

    def test_quick_verdicts_do_not_wait_for_a_slow_one(self):
        process = self.start(*self.endless[:-1], "true", "false", ENDLESS, "--timeout=60")
        lines = (line for line in process.stdout if not line.startswith(" "))
        self.assertEqual([next(lines)[:5] for _ in range(3)], ["holds", "holds", "fails"])
        process.terminate()
        self.assertEqual(process.wait(30), -signal.SIGTERM)

    def test_a_signal_loses_nothing_for_a_slow_reader(self):
        process = self.start("reach", self.write("m.smv", "MODULE main VAR x : word[60];"),
                             "--states", "--json", stderr=subprocess.DEVNULL,
                             preexec_fn=allow_ctrl_c)
        start = process.stdout.read(1)
        time.sleep(0.1)  # for the pipe to fill
        process.send_signal(signal.SIGINT)
        time.sleep(0.1)
        document = json.loads(start + process.stdout.read())
        self.assertTrue(document["truncated"])

    def test_a_timeout_ends_a_wait_for_a_reader(self):
        process = self.start("reach", self.ring, "--states", "--timeout=0.1",
                             stderr=subprocess.DEVNULL)
        self.assertEqual(process.wait(30), 3)


class Unwritable(CommandTest):
    LINES = [["check", FOUR, "true"], ["convert", "p"], ["reach", FOUR], ["explain", FOUR, "p"],
             ["draw", FOUR], ["valid", FOUR, "p"], ["refute", "p"], ["logics"], ["--help"],
             ["compare", "-lkm", "-ljm", "p | ~p"], ["refute", "p", "--json"]]

    @staticmethod
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))

    def test_every_command_says_so(self):
        read_end, write_end = os.pipe()
        os.close(read_end)
        for cause, target in [("Broken pipe", write_end), ("No space", "/dev/full"),
                              ("too large", self.folder / "out")]:
            with open(target, "w") as out:
                for words in self.LINES:
                    with self.subTest(cause, words=words):
                        done = self.gmc(*words, stdout=out, status=2, preexec_fn=self.limit_files)
                        self.assertIn(cause, done.stderr)

    def test_a_file_that_does_not_fit_leaves_the_old_one(self):
        path = self.write("old", "old")
        for words in self.LINES:
            if words[0] in ("draw", "valid", "refute", "compare"):
                with self.subTest(words=words):
                    done = self.gmc(*words, "-o", path, status=2, preexec_fn=self.limit_files)
                    self.assertIn("too large", done.stderr)
                    self.assertEqual([file.read_text() for file in self.folder.iterdir()], ["old"])
                    self.assertIn("No space", self.gmc(*words, "-o", "/dev/full", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
