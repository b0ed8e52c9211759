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


pytestmark = pytest.mark.skipif(
    not (SHARED / "cases").is_dir(), reason="there is no ../shared/cases beside the checkout"
)


def checked(name):
    checker = [sys.executable, SHARED / "check-cases", "--scorer", shlex.join(COMMAND)]
    return subprocess.run([*checker, SHARED / "cases" / f"{name}.jsonl"], capture_output=True, text=True, env=ENV)


@pytest.mark.parametrize("name", FILES)
def test_every_case_agrees(name):
    done = checked(name)
    assert done.returncode == 0, done.stdout + done.stderr


def test_table_talk_agrees_but_for_a_kong_that_may_be_open_or_concealed():
    report = checked("table-talk").stdout
    assert (report.splitlines()[-1].endswith(" passed, 1 failed"), "`小刚 ankan:9999m" in report) == (True, True), (
        report
    )
