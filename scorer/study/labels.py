"""The numbers of the problems, as students write them: `1.`, `Q1`, `第1题`, `①`, or `1` in a column."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from scorer.inputs.sources import Numbered, Row
from scorer.inputs.speech.numerals import numbers_at
from scorer.notation.characters import plain

_NUMBER = "[0-9]{1,4}(?:[a-e](?![a-z]))?|[一二三四五六七八九十]{1,3}"
_BEFORE = r"(?:q|no|nr|problem|question|exercise|ex|hand|第|问题|問題|[题題问問例№])\.? *"
_SURE = re.compile(
    rf"(?i) *(?:[-*•] +)?(?:{_BEFORE}({_NUMBER})(?![0-9,.]?[0-9]|[mpsz])[题題问問]?[.):、]?"
    rf"|[(\[] *({_NUMBER}|[a-z]) *[)\]][.:]?|({_NUMBER})[题題问問]? ?(?:[):、]|\.(?![0-9]))"
    r"|([a-z])[.)] |([①-⒛❶-❿])[.、]?|#([0-9]{1,3})[.:]? )"
)
# `1 8000`, `1,8000` and `1.8000` may each be an answer with no number.
_DOUBTFUL = re.compile(r" *([0-9]{1,3})(?: *[,;.=-](?!>) *| +|(?=[=-]>|→)|$)")
_WITH_A_UNIT = re.compile(r"(?i)[0-9]+ ?(?:han|fu|faa?n|tai|[番翻飜符台臺])(?![a-z])")
_THOUSANDS = re.compile(r" *[0-9]{1,2}[, ][0-9]00(?![0-9])")
_BULLET = re.compile(r"^ *(?:[-*] +(?=[^ ])|[•·] *)")


class Line(NamedTuple):
    number: int
    text: str
    label: str | None  # as `key_of` gives it
    body: str  # after the label, less any comment


def key_of(label: str) -> str:
    """`Q05`, `⑤` and `五` are all 5."""
    if len(label) == 1 and (value := unicodedata.numeric(label, 0)):
        return f"{value:.0f}"
    found = re.search(_NUMBER, label := label.lower())
    if not found:
        return label
    return (found[0].lstrip("0") or "0") if found[0].isascii() else max(numbers_at(found[0], 0))[1]


def _line(number: int, text: str, label: str | None, body: str) -> Line:
    return Line(number, text, label and key_of(label), body.partition("#")[0].strip(" ,;"))


def _with_sure_label(number: int, text: str, known: Collection[str]) -> Line:
    line = plain(text)
    if isinstance(text, Row) and text.label:
        return _line(number, text, text.label, line)
    if found := _SURE.match(line):
        label = next(filter(None, found.groups()))
        # `5200.` is an answer, and so is `16、8、8`.
        is_alone = found[0].endswith("、") or not line[found.end() :].strip()
        if key_of(label) in known or not (label.isdigit() and (int(label) > 99 or is_alone)):
            return _line(number, text, label, line[found.end() :])
    return _line(number, text, None, _BULLET.sub("", line))


def _with_doubtful_labels(lines: list[Line], known: Collection[str]) -> list[Line]:
    """They are taken for labels if they rise as the sheet's do."""
    found = {
        line: start
        for line in lines
        if not line.label and (start := _DOUBTFUL.match(line.body)) and key_of(start[1]) in known
        if not _WITH_A_UNIT.match(line.body)
    }
    labels = [line.label or key_of(found[line][1]) for line in lines if line.label or line in found]
    numbers = [int(label) for label in labels if label.isdigit()]
    is_labelled = any(line.label for line in lines)
    has_answers = any(line.body[start.end() :] and not _THOUSANDS.match(line.body) for line, start in found.items())
    are_most = 2 * len(found) > sum(line.body[:1].isdigit() for line in lines)  # and not one `8 all` among answers
    if any(one >= other for one, other in pairwise(numbers)) or not (is_labelled or (has_answers and are_most)):
        return lines
    return [
        _line(line.number, line.text, found[line][1], line.body[found[line].end() :]) if line in found else line
        for line in lines
    ]


def _one_answer_each(line: Line, taken: Collection[str | None]) -> Iterator[Line]:
    """`1. 5200  2. 8000` is two."""
    while line.label and line.label.isdigit() and (label := str(int(line.label) + 1)) not in taken:
        found = re.search(rf"(?:^|[ ,;])\(?{label}(?:[):、]|\.(?![0-9]))", line.body)
        if not found or not line.body[found.end() :].strip():
            break
        yield line._replace(body=line.body[: found.start()].strip(" ,;"))
        line = line._replace(label=label, body=line.body[found.end() :].strip())
    yield line


def labelled(lines: list[Numbered], known: Collection[str]) -> list[Line]:
    """The lines that say something. `known` are the sheet's labels."""
    found = [_with_sure_label(number, text, known) for number, text in lines]
    found = _with_doubtful_labels([line for line in found if line.label or line.body], known)
    taken = {line.label for line in found}
    return [each for line in found for each in _one_answer_each(line, taken)]
