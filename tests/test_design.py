"""The shape of the code."""

import ast
import os

import pytest

from scorer.notation import grammar
from scorer.notation.parser import HandFields
from scorer.regions.registry import NAMES
from tests.support import ROOT

PACKAGE = ROOT / "scorer"
# Each may import only those before it.
LAYERS = ["text", "notation", "readings", "rules", "regions", "scoring", "game", "study", "report", "cli"]


def imports(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [f"{node.module}.{name.name}" for node in nodes if isinstance(node, ast.ImportFrom) for name in node.names]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_earlier_ones(layer):
    later = tuple(f"scorer.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :])
    found = [
        (path.name, name)
        for path in (PACKAGE / layer).rglob("*.py")
        for name in imports(path)
        if name.startswith(later)
    ]
    assert found == []


def test_no_region_is_imported_outside_the_rules():
    regions = tuple(f"scorer.regions.{name}." for name in NAMES)
    outside = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "regions" not in path.parents]
    assert [(path.name, name) for path in outside for name in imports(path) if name.startswith(regions)] == []


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    grammar.load("hand", HandFields())
    (path,) = (tmp_path / "scorer").iterdir()
    return path


def test_a_damaged_grammar_cache_is_rebuilt(cache):
    cache.write_bytes(b"not a pickle")
    assert grammar.load("hand", HandFields()).parse("12m").hand.tiles == (0, 1)
    assert cache.read_bytes() != b"not a pickle"


@pytest.mark.parametrize(("opened", "is_read"), [(None, True), ("file", False), ("folder", False)])
def test_a_grammar_cache_that_others_can_write_is_never_read(cache, monkeypatch, opened, is_read):
    if opened:
        os.chmod(cache if opened == "file" else cache.parent, 0o777)
    monkeypatch.setattr(grammar.Lark, "load", lambda _: "from the cache")
    assert (grammar.load("hand", HandFields()) == "from the cache") == is_read
