"""What `scripts/build-app` writes."""

import gzip
import json
import re

import pytest

from scripts import build_app
from tests.app.support import parts


def test_it_is_small_and_holds_only_what_the_page_needs():
    assert sum(len(gzip.compress(data, 1)) for data in build_app.site(parts()).values()) <= 10_000_000
    paths = json.loads(gzip.decompress(parts()["library.bin"]).partition(b"\n")[0])
    unwanted = ("scorer/cli/", "workbook", "calamine", "prompt_toolkit", "waitress", "segno")
    assert [path for path in paths if path.endswith((".py", ".so", ".po")) or any(map(path.count, unwanted))] == []
    assert any("/hand-" in path and path.endswith(".cache") for path in paths)


def test_the_app_loads_each_style_and_script_that_a_served_page_does():
    base = (build_app.ROOT / "scorer/web/templates/base.html").read_text("utf-8")
    shell = b"".join((build_app.PHONE / "site" / name).read_bytes() for name in ("index.html", "shell.js")).decode()
    assert [name for name in re.findall("filename='(.*?)'", base) if f"/static/{name}" not in shell] == ["app.js"]


def test_a_build_replaces_an_earlier_one_and_nothing_else(tmp_path):
    first, second = build_app.site(parts()), build_app.site(parts() | {"phone.css": b""})
    (tmp_path / "index.html").write_text("The club's own page")
    with pytest.raises(build_app.CannotBuild, match="not from an earlier build"):
        build_app.write(tmp_path, first)
    (tmp_path / "index.html").rename(tmp_path / "club.html")
    for files in (first, second):
        build_app.write(tmp_path, files)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {*second, "club.html"} and len(first.keys() & second.keys()) == 3


def test_another_pyodide_is_refused(tmp_path):
    (tmp_path / f"pyodide-{build_app.PYODIDE}.tgz").write_bytes(b"something else")
    with pytest.raises(build_app.CannotBuild, match="wrong checksum"):
        build_app.pyodide(tmp_path)
    assert list(tmp_path.iterdir()) == []
