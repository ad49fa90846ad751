"""Limits, Ctrl-C, progress, and output that cannot be written."""

import json
import os
import pty
import select
import signal
import subprocess
import unittest

from support import FOUR, GMC, CommandTest

STATES = 200000
# Each nested binder visits every state again, so this never ends.
ENDLESS = "E here i. E here j. E here k. (D i & D j & D k & [](i & j & k) & E(i & <>j & <><>k))"
BINDERS = """logic binders extends km
bind(i: var, a) := here i. a
notation bind "here _ . _" 0
"""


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
        process = self.start(*self.endless, stderr=its_device,
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.assertEqual(process.stdout.readline(), "holds: <>true\n")
        self.assertTrue(select.select([terminal], [], [], 30)[0])
        self.assertIn(b" MB)", os.read(terminal, 1000))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(30), -signal.SIGINT)

    def test_a_closed_pipe(self):
        read_end, write_end = os.pipe()
        os.close(read_end)
        with open(write_end, "w") as pipe:
            done = self.gmc("reach", self.ring, "--states", stdout=pipe, status=2)
        self.assertIn("Broken pipe", done.stderr)

    def test_a_full_disk(self):
        for words in ["check", FOUR, "true"], ["logics"], ["--help"]:
            with open("/dev/full", "w") as full:
                self.assertIn("No space", self.gmc(*words, stdout=full, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
