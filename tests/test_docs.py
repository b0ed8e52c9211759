"""The docs say what the product does."""

import doctest
import re

import pytest

from scripts.update_docs import ROOT, pages, updated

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
