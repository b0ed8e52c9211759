"""One hand at a time, and what every command needs to read its flags."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

from scorer.inputs.arguments import checked_encoding as checked_encoding
from scorer.inputs.arguments import checked_language, checked_options, checked_path, checked_text, wrong_type
from scorer.inputs.entries import Entry, line_entries, one_hand
from scorer.inputs.files.reading import STDIN as STDIN
from scorer.inputs.files.reading import file_error as file_error
from scorer.inputs.house import load_rules
from scorer.model.errors import HandError, SettingError
from scorer.model.hand import Hand
from scorer.model.results import OtherReading, Refusal, Result
from scorer.notation.characters import plain
from scorer.notation.parser import split_field
from scorer.notation.vocabulary import nearest as nearest
from scorer.regions.registry import DEFAULT as DEFAULT
from scorer.regions.registry import NAMES as NAMES
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempts, evaluate
from scorer.scoring.outcomes import other_readings, outcome_of, refusal_of, result_of
from scorer.scoring.reader import Reader, split_label
from scorer.text.language import language, speaking

if TYPE_CHECKING:
    from scorer.model.advice import Checked, Waits, Why

T = TypeVar("T")


class Scorer:
    """Scores hands under one rule set, in one language. Threads may share it."""

    def __init__(
        self, rules: str | os.PathLike[str] = "riichi", *, lang: str = "en", options: Mapping[str, object] | None = None
    ) -> None:
        """`rules` is a rule set's name or the path of a house-rules file."""
        self._lang = checked_language(lang)
        with speaking(self._lang):
            self._reader = Reader(load_rules(checked_path("rules", rules)), checked_options(options))

    def score(self, text: str) -> Result:
        """Score one hand, or raise `HandError`."""
        if language.get() != self._lang:
            with speaking(self._lang):
                return self.score(text)
        said = one_hand(self._reader, checked_text(text))
        return result_of(evaluate(said.rules, said.hand), text, 1, said.label)

    def score_many(self, lines: Iterable[str]) -> Iterator[Result | Refusal]:
        """Score the lines as they are asked for. Only a blank line, a comment and a `set` line give nothing."""
        if isinstance(lines, str | bytes) or not isinstance(lines, Iterable):
            with speaking(self._lang):
                raise wrong_type("lines", "Iterable[str]", lines)
        return self._score_each(line_entries(self._reader, enumerate(lines, 1), skips_headings=False))

    def _score_each(self, unread: Iterator[Entry]) -> Iterator[Result | Refusal]:
        while True:
            with speaking(self._lang):  # and not while the caller has control
                if (entry := next(unread, None)) is None:
                    return
                (outcome,) = outcomes_of([entry])
            yield outcome

    def _asked(self, question: Callable[[RuleSet, Hand], T], text: str) -> T:
        with speaking(self._lang):
            said = one_hand(self._reader, checked_text(text))
            return question(said.rules, said.hand)

    def other_readings(self, text: str) -> list[OtherReading]:
        """Those that `score` passed over, the best first, each with why it lost."""
        return self._asked(other_readings, text)

    def waits(self, text: str) -> "Waits":
        """What a hand one tile short wins on, or the same for each discard from a full one."""
        from scorer.scoring.waits import waits_of  # so that scoring one hand starts sooner

        return self._asked(partial(waits_of, text=text), text)

    def shanten(self, text: str) -> int:
        """How many tiles the hand is from ready: 0 if it is ready, and -1 if it is complete."""
        from scorer.scoring.waits import shanten_of

        return self._asked(shanten_of, text)

    def check(self, text: str, answer: str | None = None) -> "Checked":
        """Mark the answer to a hand, which is given apart or after `=>`. With none, the hand is solved."""
        from scorer.model.advice import Checked
        from scorer.study.homework import marked_line

        with speaking(self._lang):
            answer = None if answer is None else checked_text(answer, "answer")
            return Checked.of(marked_line(self._reader, checked_text(text), answer))

    def why(self, pattern: str, text: str) -> "Why":
        """Whether the hand scores the pattern, and if not, why not. A hand that is refused can still be asked about."""
        with speaking(self._lang):
            return why_in(self._reader, checked_text(pattern, "pattern"), checked_text(text))


def why_in(reader: Reader, pattern: str, text: str) -> "Why":
    from scorer.scoring.why import why
    from scorer.study.glossary import pattern_named

    said = one_hand(reader, text)
    return why(said.rules, pattern_named(said.rules, pattern), said.hand, text)


def attempted(call: Callable[[str], T], text: str) -> T | Refusal:
    """What one of a `Scorer`'s methods gives, with a refusal as a value. Wrong rules or options still raise."""
    try:
        return call(text)
    except SettingError:
        raise
    except HandError as error:
        return refusal_of(error, text, 1, split_label(text)[0])


def outcomes_of(read: list[Entry]) -> list[Result | Refusal]:
    scored = attempts([entry.content for entry in read if isinstance(entry.content, tuple)])
    found = ((entry, next(scored) if isinstance(entry.content, tuple) else entry.content) for entry in read)
    return [outcome_of(each, entry.text, entry.number, entry.label) for entry, each in found if each is not None]


_plain_scorer = lru_cache(maxsize=64)(Scorer)


def score(text: str, rules: str | os.PathLike[str] = "riichi", **options: object) -> Result:
    """Score one hand, or raise `HandError`.

    `rules` is a rule set's name or the path of a house-rules file. An option's hyphens are
    underscores here: `score("4han 30fu", kiriage=True, double_wind_fu=2)`.
    """
    if not options and isinstance(rules, str) and "." not in rules:  # a file may change between calls
        return _plain_scorer(rules).score(text)
    return Scorer(rules, options=options).score(text)


def options_in(pairs: Iterable[str]) -> dict[str, str]:
    """From `NAME=VALUE`, however it was typed. One with no value gets an empty one."""
    return {name.strip().lower(): value for name, value in (split_field(plain(pair)) for pair in pairs)}
