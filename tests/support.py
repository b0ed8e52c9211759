"""Short ways to score, for tests that write one hand a line."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import scorer
from scorer.cli.app import app
from scorer.regions.registry import NAMES, rules_named

HAND_RULES = [name for name in NAMES if rules_named(name).scoring.SCORES_HANDS]
ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "scorer"]
ENV = {
    key: value
    for key, value in os.environ.items()
    if not key.startswith(("SCORER_", "LC_", "LANG", "NO_COLOR", "COLUMNS"))
}
ENV |= {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)}
WINDOWS = sys.platform == "win32"
if WINDOWS:
    del ENV["PYTHONUTF8"]  # users have their code page


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows {reason}")


def patterns(hand, rules="riichi", **options):
    return {item.id: item.value for item in scorer.score(hand, rules, **options).patterns}


def deltas(hand, rules="riichi", **options):
    """East first."""
    return tuple(scorer.score(hand, rules, **options).deltas.values())


def outcome(hand, rules):
    """What each seat gains, or the code of the refusal."""
    try:
        return deltas(hand, rules)
    except scorer.HandError as refused:
        return refused.code


def refusal(hand, rules="riichi", **options):
    with pytest.raises(scorer.HandError) as caught:
        scorer.score(hand, rules, **options)
    return caught.value


def cli(*args, stdin=None, env=None):
    """Runs the command in this process. The result has `stdout`, `stderr` and `exit_code`."""
    clean = {"SCORER_RULES": None, "SCORER_LANG": None, "LANGUAGE": None, "COLUMNS": None, "LC_ALL": "C.UTF-8"}
    return CliRunner().invoke(app, list(map(str, args)), input=stdin, env=clean | (env or {}), catch_exceptions=False)


def cli_records(*args, stdin=None):
    return [json.loads(line) for line in cli(*args, "--format", "jsonl", stdin=stdin).stdout.splitlines()]


def process(*args, **more):
    """Runs the command as a real process. Input and output are bytes."""
    return subprocess.run([*COMMAND, *map(str, args)], **{"capture_output": True, "env": ENV, "timeout": 120, **more})


def sample_size(default):
    """SCORER_SAMPLES raises the size of the seeded tests for a long run."""
    return int(os.environ.get("SCORER_SAMPLES", default))
