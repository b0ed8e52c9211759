"""A sheet and its key, printed by Chromium."""

import shutil
import subprocess

import pytest

from tests.support import cli


@pytest.mark.parametrize("name", ["week.html", "week-key.html"])
def test_no_problem_is_split_by_a_page_break(browser, tmp_path, name):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext, of poppler-utils")
    cli("drill", "--count", 14, "--seed", 1, "--sheet", tmp_path / "week.html")
    page = browser.new_page()
    page.goto((tmp_path / name).as_uri())
    page.evaluate("for (const each of document.querySelectorAll('.problem')) each.prepend('START'), each.append('END')")
    page.pdf(path=tmp_path / "week.pdf", format="A4")
    page.close()
    pages = subprocess.run(["pdftotext", tmp_path / "week.pdf", "-"], capture_output=True, text=True).stdout.split("\f")
    starts = [each.count("START") for each in pages]
    assert starts == [each.count("END") for each in pages] and max(starts) < sum(starts) == 14
