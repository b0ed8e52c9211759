"""The docs say what the product does."""

import doctest
import re

import pytest

import scorer.regions
from scorer.regions import registry
from scorer.scoring.settings import as_text
from scripts.update_docs import ROOT, pages, updated
from tests.support import cli, cli_records, deltas, refusal

every_page = pytest.mark.parametrize("page", pages(), ids=lambda page: str(page.relative_to(ROOT)))


@every_page
def test_examples_print_what_the_page_shows(page):
    text = page.read_text(encoding="utf-8")
    assert updated(text) == text, "run scripts/update_docs.py, and read what changed"


@every_page
def test_python_examples_hold(page):
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_region_works_with_every_command(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "adding-a-region.md").read_text(encoding="utf-8")
    (tmp_path / "example.py").write_text(re.search(r"file=example.py\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    monkeypatch.setattr(scorer.regions, "__path__", [*scorer.regions.__path__, str(tmp_path)])
    monkeypatch.setitem(registry._MODULE_OF, "example", "example")
    assert deltas("111m222p333s4s7z55m +4s wild:7z stake:2", "example") == (0, 6, -6, 0)
    assert refusal("123456789m11z23m+4m", "example").code == "not-allowed"
    game = ["game", "new", tmp_path / "game.txt", *"ABCD"]
    for call in (["chart"], ["drill", "--format", "csv"], ["waits", "111m222p333s44s55m"], ["rules"], game):
        assert cli(*call, "--rules", "example").exit_code == 0
    assert [each["points"] for each in cli_records("chart", "--rules", "example")] == [1, 3, 3, 9, 4, 12]
    assert cli_records("game", "add", game[2], "B as:pungs tsumo")[0]["scores"]["B"] == 9


def test_the_table_of_riichi_presets_is_true():
    page = (ROOT / "docs" / "rules" / "riichi.md").read_text(encoding="utf-8")
    header, _, *rows = page[page.index("| Option |") :].partition("\n\n")[0].replace("`", "").splitlines()
    for option, *values in (row.strip("| ").split(" | ") for row in rows):
        presets = map(registry.rules_named, header.strip("| ").split(" | ")[1:])
        assert [as_text(preset.options[option]) for preset in presets] == values, option
