"""A file of problems, with the answers that are written beside them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorer.inputs.entries import Entry, line_entries
from scorer.inputs.headings import is_heading
from scorer.inputs.sources import Numbered, Row
from scorer.inputs.tables import Sheet
from scorer.model.errors import HandError
from scorer.notation.characters import column_in, plain
from scorer.regions.registry import is_known_word
from scorer.scoring.evaluate import attempt
from scorer.scoring.reader import Reader
from scorer.study.marking import Mark, mark

# What people write for `=>`. An equals sign may also join a word to its value, so a whole value must follow one.
_OTHER_ARROW = re.compile(
    r"(?i)-{1,3}>|= >|[→⇒➡⟶]|(?:\banswer|\bans|答案?|答え|解答) ?:"
    r"|(?<= )=(?= +(?:[0-9,]{3}|[0-9]+ ?(?:[hf]an|fu|[番翻符台])))"
)


class Marked(NamedTuple):
    file: str
    origin: Entry
    given: str
    mark: Mark


def with_arrow(text: str) -> str:
    """The line with `=>` in place of `->` or the like."""
    body = plain(text).partition("#")[0]
    found = None if "=>" in body or isinstance(text, Row) else _OTHER_ARROW.search(body)
    before = body[: found.start()].split() if found else []
    if not (found and before) or (found[0] == "=" and before[-1].isalpha() and is_known_word(before[-1] + ":")):
        return text
    return f"{text[: column_in(text, found.start() + 1) - 1]}=>{text[column_in(text, found.end() + 1) - 1 :]}"


def notation_of(lines: list[str]) -> list[Numbered]:
    """A table's rows become lines."""
    return Sheet().notation(list(enumerate(lines, 1)), is_last=True)


def homework_entries(reader: Reader, lines: list[Numbered]) -> Iterator[Entry]:
    """Each keeps its text as it was typed."""
    typed = dict(lines)
    for entry in line_entries(reader, [(number, with_arrow(text)) for number, text in lines]):
        text = typed[entry.number]
        if with_arrow(text) == text:
            yield entry
        elif isinstance(entry.content, HandError) and is_heading(entry.text.partition("=>")[0]) and is_heading(text):
            yield Entry(entry.number, text, None, None, None)  # Week 3 -> Friday
        else:
            yield entry._replace(text=text)


def marked(file: str, origin: Entry) -> Marked:
    assert origin.content is not None
    if isinstance(origin.content, HandError):
        return Marked(file, origin, "", Mark("unreadable", origin.content))
    (rules, hand), given = origin.content, (origin.answer or "").strip(" ,")
    return Marked(file, origin, given, mark(rules, attempt(rules, hand), given, hand))
