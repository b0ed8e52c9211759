"""The teacher's sheet, and what a student wrote under one of its problems."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from scorer.inputs.entries import Entry, last_set_line, line_entries
from scorer.inputs.sources import Numbered
from scorer.model.errors import FileError, HandError
from scorer.model.hand import Hand
from scorer.notation.characters import is_too_long, plain
from scorer.notation.words import QUESTIONS
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import FallsShort, Scored, attempt
from scorer.scoring.reader import Reader
from scorer.study.answers import is_blank
from scorer.study.homework import homework_entries, with_arrow
from scorer.study.labels import key_of, labelled
from scorer.study.marking import UNREADABLE, Mark, mark
from scorer.study.solutions import answer_text
from scorer.text.language import sentences, tr

_TILES = re.compile(r"(?i)(?:(?:[0-9一二三四五六七八九]+[mpsz万萬筒饼餅条條索](?![a-z])|[🀀-🀩])[][(), +]*){3}")


class Attempt(NamedTuple):
    given: str
    mark: Mark


def _essence(hand: Hand, outcome: Scored | HandError) -> Hashable:
    """What a copy must share with its problem. It may be spelt otherwise, and leave out what changes nothing."""
    tiles = sorted((*hand.tiles, *[hand.winning] * (hand.winning is not None)), key=str)
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    hits = sorted((hit.pattern.id, hit.value) for hit in scored.value.hits) if isinstance(scored, Scored) else []
    result = outcome.code if isinstance(outcome, HandError) else (answer_text(outcome), outcome.points)
    return tuple(tiles), tuple(sorted(tuple(sorted(meld.tiles)) for meld in hand.melds)), tuple(hits), result


class Problem:
    def __init__(self, reader: Reader, origin: Entry, place: int, set_line: Numbered | None) -> None:
        assert isinstance(origin.content, tuple)
        self._reader, self._set_line, self.origin = reader, set_line, origin
        self.label = origin.label or str(place)
        self.key = key_of(self.label)
        self.rules, self.hand = origin.content
        self.outcome = attempt(self.rules, self.hand)
        self.text = labelled([(0, with_arrow(origin.text))], [self.key] * bool(origin.label))[0].body
        self.text = self.text.partition("=>")[0].strip(" ,")
        self._essence = _essence(self.hand, self.outcome)
        self._marks: dict[str, Mark] = {}  # a class gives few different answers

    def marked(self, given: str) -> Attempt:
        if is_blank(given := given.strip(" ,")):
            return Attempt("", Mark("blank", self.outcome, hand=self.hand))
        if given not in self._marks:
            self._marks[given] = mark(self.rules, self.outcome, given, self.hand)
        return Attempt(given, self._marks[given])

    def _as_a_hand(self, text: str) -> tuple[RuleSet, Hand] | None:
        """Under the sheet's own `set` line, whether or not that was copied."""
        found = next(line_entries(self._reader, [(0, text)], self._set_line, skips_headings=False), None)
        return found.content if found and isinstance(found.content, tuple) else None

    def is_copied_in(self, text: str) -> bool:
        if text.lower().split() == self.text.lower().split():
            return True
        if not (copy := self._as_a_hand(text)):
            return False
        rules, hand = copy
        unasked = [said for said in self.hand.words if said.word in QUESTIONS and said.word not in hand.words.facts]
        return _essence(hand, attempt(rules, hand.saying([*hand.words, *unasked]))) == self._essence

    def attempt(self, body: str) -> Attempt:
        """`body` is an answer, a copy of the problem, or both."""
        if is_too_long(body):
            return self.marked(body)
        before, arrow, after = (part.strip(" ,") for part in with_arrow(body).partition("=>"))
        if not before or (self.is_copied_in(before) and (arrow or before.split() == self.text.split())):
            return self.marked(after)
        whole = self.marked(body)
        if whole.mark.verdict == "right" or (not arrow and whole.mark.verdict != "unreadable"):
            return whole
        if not arrow and body.startswith(self.text + " "):
            return self.marked(body.removeprefix(self.text).lstrip(" =:"))
        if not arrow and self.is_copied_in(before):
            return self.marked("")
        # Before an arrow, `3han 30fu` is working under a problem of tiles, and a miscopy under one without.
        if has_tiles(before) or (arrow and not self.hand.tiles and self._as_a_hand(before)):
            fault = HandError("conflict", tr("The problem is miscopied. The sheet has: {problem}", problem=self.text))
            return Attempt(after, Mark("miscopied", self.outcome, fault=fault, hand=self.hand))
        return whole


def has_tiles(text: str) -> bool:
    return bool(_TILES.search(plain(text)))


def problems_of(reader: Reader, file: str, lines: list[Numbered]) -> list[Problem]:
    """A fault in the sheet would cost every student a mark, so it stops the marking."""
    found: list[Problem] = []
    faults = []
    for entry in homework_entries(reader, lines):
        outcome: Scored | HandError | None = entry.content if isinstance(entry.content, HandError) else None
        if isinstance(entry.content, tuple):
            set_line = last_set_line([each for each in lines if each[0] < entry.number])
            found.append(Problem(reader, entry, len(found) + 1, set_line))
            outcome = found[-1].outcome
        if isinstance(outcome, HandError) and (outcome is entry.content or outcome.code in UNREADABLE):
            faults.append(f"{file}:{entry.number}: {outcome}")
    if faults:
        raise FileError(sentences(faults[0], tr("Mend the sheet first: `scorer check {file}`.", file=file)))
    if not found:
        raise FileError(tr("{file}: the sheet has no problems.", file=file))
    return found
