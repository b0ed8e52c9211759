"""The docs say what the product does."""

import doctest
import re

import click
import pytest

import scorer.regions
from scorer.cli.app import app
from scorer.regions import registry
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


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@every_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), file


@pytest.fixture
def add_region(tmp_path, monkeypatch):
    """The manual's example, under this name and with these parts replaced."""

    def add(name, changes=()):
        page = (ROOT / "docs" / "adding-a-region.md").read_text(encoding="utf-8")
        code = re.search(r"file=example.py\n(.*?)```", page, re.DOTALL)[1]
        for old, new in [('"example"', f'"{name}"'), *changes]:
            assert old in code
            code = code.replace(old, new)
        (tmp_path / f"{name}.py").write_text(code, encoding="utf-8")
        monkeypatch.setattr(scorer.regions, "__path__", [*scorer.regions.__path__, str(tmp_path)])
        monkeypatch.setitem(registry._MODULE_OF, name, name)

    return add


def test_the_example_region_works_with_every_command(tmp_path, add_region):
    add_region("example")
    assert deltas("111m222p333s4s7z55m +4s wild:7z stake:2", "example") == (0, 6, -6, 0)
    assert refusal("123456789m11z23m+4m", "example").code == "not-allowed"
    game = ["game", "new", tmp_path / "game.txt", *"ABCD"]
    for call in (["chart"], ["drill", "--format", "csv"], ["waits", "111m222p333s44s55m"], ["rules"], game):
        assert cli(*call, "--rules", "example").exit_code == 0
    assert [each["points"] for each in cli_records("chart", "--rules", "example")] == [1, 3, 3, 9, 4, 12]
    assert cli_records("game", "add", game[2], "B as:pungs tsumo")[0]["scores"]["B"] == 9


def test_a_region_that_counts_fan_without_the_word(add_region):
    add_region("fanless", [("base=fan", "base=fan, fan=fan")])
    assert "All pungs (3 fan)" in cli("chart", "--rules", "fanless").stdout
    for topic in ([], ["--topic", "payments"]):
        drill = cli_records("drill", *topic, "--rules", "fanless", "--seed", 1)
        key = "".join(f"{each['input']} => {each['answer']}\n" for each in drill)
        assert (len(drill), cli("check", "--rules", "fanless", stdin=key).exit_code) == (10, 0), key


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_rule_set_is_in_the_readme_and_its_options_on_its_page(name):
    row = re.search(rf"`{name}`.*\((docs/rules/.+?)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    page = (ROOT / row[1]).read_text(encoding="utf-8")
    assert [option for option in registry.rules_named(name).options if f"| `{option}`" not in page] == []


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in scorer.__all__ if not re.search(rf"`{name}\b", page)] == []


def flags_of(command):
    yield from (flag for each in command.params if isinstance(each, click.Option) for flag in each.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from flags_of(command.get_command(context, name))


def test_every_flag_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert set(flags_of(app)) - set(re.findall(r"-[\w-]+", manual)) == set()


def keys_of(value):
    """But for those that are data: seats, players, values and a table's columns."""
    by_name = {"deltas", "scores", "changes", "results", "totals", "amounts", "due", "columns", "fan", "fu", "limit"}
    if isinstance(value, list):
        for each in value:
            yield from keys_of(each)
    elif isinstance(value, dict):
        yield from value
        yield from keys_of([each for key, each in value.items() if key not in by_name])


@pytest.mark.parametrize(
    "call",
    [
        "score --all 111222333m456p7s+7s riichi",
        "score 123m456p789s11z+5m riichi",
        "batch examples/spoken.txt examples/hands.csv",
        "batch --only-summary examples/hands.txt",
        "check examples/homework.txt",
        "check --against examples/homework.txt examples/hands.txt",
        "why pinfu 123m456p789s46m11z+5m",
        "waits 22334m555666p777z",
        "rules harbin",
        "chart --rules harbin",
        "drill --count 1 --seed 1",
        "import examples/log.json",
        "game show examples/game.txt examples/log.json",
        "game needs examples/season/2026-03-27.txt",
        "game settle examples/game.txt",
        "game standings examples/season",
        "game standings examples/season --player Ann",
    ],
)
def test_every_json_key_is_in_the_reference(call, monkeypatch):
    monkeypatch.chdir(ROOT)
    documented = re.findall(r"`(\w+)`", (ROOT / "docs" / "reference.md").read_text(encoding="utf-8"))
    keys = set(keys_of(cli_records(*call.split())))
    assert keys and keys - set(documented) == set()
