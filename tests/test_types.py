"""A slip in a rule is caught by mypy, before any hand is scored."""

import re

from mypy import api

from tests.support import ROOT

HEAD = """
from scorer.regions.riichi.options import KIRIAGE, TIES
from scorer.regions.riichi.words import HONBA, PAO
from scorer.rules.needs import Need
Need("sound", lambda v: v.self_draw and PAO in v.facts and v.facts[HONBA] > 1 and v.options[KIRIAGE])
"""
SLIPS = """\
Need("view field", lambda v: v.self_drwa)
Need("fact as text", lambda v: "poa" in v.facts)
Need("option as text", lambda v: v.options["kiriage"])
Need("option as a fact", lambda v: v.facts[KIRIAGE])
Need("fact as an option", lambda v: v.options[HONBA])
Need("type of a fact", lambda v: len(v.facts[HONBA]))
Need("form", lambda v: v.form == "seven-pair")
Need("choice of an option", lambda v: v.options[TIES] == "shard")
KIRIAGE.being("on")
"""


def test_each_slip_fails_mypy(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (tmp_path / "slips.py").write_text(HEAD + SLIPS)
    report = api.run(["--strict", str(tmp_path / "slips.py")])[0]
    first = HEAD.count("\n") + 1
    assert {int(line) for line in re.findall(r"slips.py:(\d+): error", report)} == {
        *range(first, first + SLIPS.count("\n"))
    }
