"""Run the examples in the docs, and rewrite what they print: python scripts/update_docs.py [PAGE...]

In a page, in order and in one scratch folder that holds a copy of examples/:

- a `console` block is run. Lines that start with `$ ` are commands. In their output, a line of `...`
  stands for any lines.
- a block that opens with `file=NAME` after its language is saved as that file.
- what lies between `<!-- patterns: RULES -->` and `<!-- end -->` is that rule set's pattern table.
  `<!-- patterns: RULES beyond OTHER -->` leaves out the patterns of OTHER.
- `<!-- options: RULES -->` is its options, and `<!-- presets: RULES RULES... -->` those in which they differ.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from scorer.api.rules import option_entries
from scorer.cli.app import app
from scorer.regions.registry import rules_named

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
TABLE = re.compile(r"(<!-- (patterns|options|presets): (.+?) -->\n)(?s:.*?)(<!-- end -->)")


def pages() -> list[Path]:
    return sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def markdown(rows: list[list[str]]) -> str:
    """The first row is the header. A column with nothing under it is left out."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    header, *lines = ("| " + " | ".join(row) + " |\n" for row in zip(*columns, strict=True))
    return "".join([header, "|---" * len(columns) + "|\n", *lines])


def pattern_table(names: str) -> str:
    name, _, beyond = names.partition(" beyond ")
    patterns = rules_named(name).patterns
    known = rules_named(beyond).patterns if beyond else {}
    rows = [["Id", "Name", "中文", "Value", "If open", "Does not also count"]]
    for pattern in (each for each in patterns.values() if each.id not in known):
        when_open = "" if pattern.open_value is None else str(pattern.open_value or "closed only")
        excluded = ", ".join(other.names[0] for other in patterns.values() if other.id in pattern.excluded)
        rows.append([f"`{pattern.id}`", *pattern.names[:2], f"{pattern.value}{pattern.source}", when_open, excluded])
    return markdown(rows)


def option_table(name: str) -> str:
    rows = [["Option", "Default", "Or", "Meaning"]]
    for option, entry in zip(rules_named(name).scoring.OPTIONS, option_entries(rules_named(name)), strict=True):
        spellings = " ".join(f"`{each}`" for each in [option.name, *option.word.aliases])
        others = ", ".join(each for each in option.kind.choices if each != entry.value)
        rows.append([spellings, entry.value + entry.source, others, entry.help])
    return markdown(rows)


def preset_table(names: str) -> str:
    presets = [{each.name: each for each in option_entries(rules_named(name))} for name in names.split()]
    rows = [["Option", *(f"`{name}`" for name in names.split())]]
    for option in presets[0]:
        entries = [preset[option] for preset in presets]
        if len({each.value for each in entries}) > 1:
            rows.append([f"`{option}`", *(each.value + each.source for each in entries)])
    return markdown(rows)


TABLES = {"patterns": pattern_table, "options": option_table, "presets": preset_table}


def output_of(command: str, folder: str) -> str:
    """A command that needs no shell is run in this process, which is many times quicker."""
    env = {key: value for key, value in os.environ.items() if not key.startswith(("SCORER_", "LANG", "LC_", "COLUMNS"))}
    env |= {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)}
    if re.fullmatch("scorer [^|<>;&*$`~#]*", command):
        with chdir(folder):
            runner = CliRunner(env=dict.fromkeys(os.environ) | env)
            return runner.invoke(app, shlex.split(command)[1:], prog_name="scorer", catch_exceptions=False).output
    script = f'scorer() {{ {shlex.quote(sys.executable)} -m scorer "$@"; }}\nexec 2>&1\n{command}'
    done = subprocess.run(["sh", "-c", script], cwd=folder, env=env, input="", capture_output=True, encoding="utf-8")
    return done.stdout


def rerun(session: str, folder: str) -> str:
    fresh = ""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        printed = output_of(command, folder)
        still_true = re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), printed, re.DOTALL)
        fresh += f"$ {command}\n{shown if still_true else printed}"
    return fresh


def updated(page: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder, "examples"))

        def run(block: re.Match[str]) -> str:
            language, file, body = block.groups()
            if file:
                Path(folder, file).write_text(body, encoding="utf-8")
            return f"```console\n{rerun(body, folder)}```" if language == "console" else block[0]

        page = BLOCK.sub(run, page)
    return TABLE.sub(lambda table: table[1] + TABLES[table[2]](table[3]) + table[4], page)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or pages()):
        path.write_text(updated(path.read_text(encoding="utf-8")), encoding="utf-8")
