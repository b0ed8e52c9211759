"""The words of every language, read from the files in `lexicon/`."""

import tomllib
from functools import cache
from pathlib import Path

from scorer.inputs.speech.folding import spellings

FOLDER = Path(__file__).with_name("lexicon")


@cache
def _sections() -> dict[str, dict[str, list[str]]]:
    merged: dict[str, dict[str, list[str]]] = {}
    for path in sorted(FOLDER.glob("*.toml")):
        sections = tomllib.loads(path.read_text("utf-8"))
        for name, entries in (sections.pop("values") | sections).items():
            for key, listed in entries.items():
                merged.setdefault(name, {}).setdefault(key, []).extend(spellings(listed))
    return merged


def section(name: str) -> dict[str, list[str]]:
    """Spellings by what they mean."""
    return _sections()[name]
