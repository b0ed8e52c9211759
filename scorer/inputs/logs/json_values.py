"""The JSON values in a text, one after another, however they are laid out in lines."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from scorer.inputs.logs.damage import MOST_DEPTH, Damage, cut_short, too_deep
from scorer.inputs.logs.source import MOST_IN_ONE_PIECE, too_large

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s\ufeff]*")  # joined files may each have a byte-order mark
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


class Broken(Damage):
    """A value that does not parse. Its text may still hold whole parts."""

    text = ""


def value_at(text: str, start: int) -> tuple[Any, int]:
    """The value and where it ends. Raises `ValueError` if there is none."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise too_deep() from None
    if end - start > 2 * MOST_DEPTH and text.count("[", start, end) + text.count("{", start, end) > MOST_DEPTH:
        brackets = _NOT_BRACKETS.sub("", text[start:end])
        if max(accumulate(map(_STEPS.__getitem__, brackets)), default=0) > MOST_DEPTH:
            raise too_deep()
    return value, end


class Values:
    """A list at the top stands for its items."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._text, self._start, self._lines_before = "", 0, 0
        self._fault: Damage | None = None  # of the file itself, which comes after the text that was read

    @property
    def line(self) -> int:
        """Where the latest value starts, or where it breaks."""
        return self._lines_before + self._text.count("\n", 0, self._start) + 1

    def __iter__(self) -> Iterator[Any]:
        end = 0
        while True:
            gap = _GAP.match(self._text, end)
            self._start = gap.end() if gap else end
            try:
                value, end = value_at(self._text, self._start)
            except ValueError as fault:
                if not self._read_on():
                    return self._finish(getattr(fault, "pos", self._start))
                end = 0
            else:
                yield from value if value and isinstance(value, list) else [value]

    def _read_on(self) -> bool:
        """At least doubles what is pending, so that a long value is parsed only a few times."""
        pending = [self._text[self._start :]]
        if (size := len(pending[0])) > MOST_IN_ONE_PIECE:
            return False
        try:
            for block in self._blocks:
                pending.append(block)
                if (size := size + len(block)) > 2 * len(pending[0]):
                    break
        except Damage as fault:
            self._fault = fault
        if size == len(pending[0]):
            return False
        self._lines_before, self._text = self.line - 1, "".join(pending)
        return True

    def _finish(self, place: int) -> None:
        if rest := self._text[self._start :]:
            is_unended = len(rest) > MOST_IN_ONE_PIECE and self._text.find("\n", place) < 0
            broken = Broken(self._fault or (too_large() if is_unended else cut_short()))
            broken.text, self._start = rest, min(place, len(self._text.rstrip()))
            raise broken
        if self._fault:
            raise self._fault
