"""Real games and worked cases, kept outside the project. Without them these tests are skipped."""

import shlex
import subprocess
import sys

import pytest

from tests.support import COMMAND, ENV, ROOT

SHARED = ROOT.parent / "shared"
FILES = ["tenhou-wins", "sanma-wins", "riichi-edges", "regional", "mcr-wins", "mcr-wild", "jj", "tenhou-games", "games"]
FILES += ["faults", "speech", "speech-refusals", "sichuan", "hangzhou", "hongkong", "taiwan", "more-games"]
FILES += ["club", "answers", "imports", "silent", "working", "table-rules"]


@pytest.mark.skipif(not (SHARED / "cases").is_dir(), reason="there is no ../shared/cases beside the checkout")
@pytest.mark.parametrize("name", FILES)
def test_every_case_agrees(name):
    checker = [sys.executable, SHARED / "check-cases", "--scorer", shlex.join(COMMAND)]
    done = subprocess.run([*checker, SHARED / "cases" / f"{name}.jsonl"], capture_output=True, text=True, env=ENV)
    assert done.returncode == 0, done.stdout + done.stderr
