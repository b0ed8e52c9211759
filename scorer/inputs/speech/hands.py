"""A hand that is not notation, tried as speech."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from scorer.inputs.speech.choice import Unheard, better_fault, hear
from scorer.inputs.speech.folding import widened
from scorer.inputs.speech.lines import Lines
from scorer.inputs.speech.scene import Scene
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS, Hand
from scorer.model.payments import deltas
from scorer.notation.characters import check_readable, plain, with_label
from scorer.notation.parser import label_of, terminal
from scorer.notation.words import SEAT
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import evaluate
from scorer.scoring.reader import Defaults, Reader, is_a_word, placed_in

_NO_LABEL = re.compile(r" *(?:[0-9]*[1-9][0-9]?00[^0-9.)]|[0-9]+\.[0-9]+[k万]|[0-9]+,[0-9]{3})")  # 3900、ロン  1.3k


class SpokenHand(NamedTuple):
    rules: RuleSet
    hand: Hand
    label: str | None
    answer: str | None
    is_one_word: bool


class NotSpeech(HandError):
    def __init__(self, fault: HandError, is_mostly_a_hand: bool = False) -> None:
        super().__init__(fault.code, fault.message, fault.column)
        self.is_mostly_a_hand = is_mostly_a_hand


def _blanked(text: str, part: re.Match[str]) -> str:
    return text[: part.start()] + " " * len(part[0]) + text[part.end() :]


def spoken_hand(reader: Reader, text: str, refusal: HandError, defaults: Defaults | None = None) -> SpokenHand:
    """`refusal` is the notation's. Raises `NotSpeech`, with whichever refusal says more."""
    has_label = not _NO_LABEL.match(plain(text))
    body, arrow, answer = widened(with_label(text) if has_label else plain(text)).partition("#")[0].partition("=>")
    label = terminal("LABEL").match(body) if has_label else None
    label = None if label and is_a_word(label_of(label[0])) else label
    body = _blanked(body, label) if label else body
    named = list(terminal("RULES").finditer(body))
    for field in named:
        body = _blanked(body, field)
    suffix = "".join(f" {field[0]}" for field in named)

    def read(lines: Lines) -> tuple[RuleSet, Hand]:
        notation = lines[0] + suffix
        return reader.hand(notation, reader.parse(notation, defaults), defaults)

    def trial(lines: Lines) -> Hashable:
        rules, hand = read(lines)
        return tuple(deltas(evaluate(rules, hand).transfers, rules.scoring.PLAYERS))

    try:
        check_readable(body + answer)
        rules, given = reader.hand(suffix, reader.parse(suffix), defaults)
    except HandError as fault:
        raise NotSpeech(
            HandError(fault.code, fault.message) if named and fault.message != refusal.message else refusal
        ) from None
    known = {"seat": SEAT_LETTERS[given.words.facts[SEAT]]}
    try:
        heard = hear(body.rstrip(), Scene(rules, known=known), trial)
    except Unheard as fault:
        placed = Unheard(placed_in(text, fault), fault.last_word, fault.is_mostly_a_hand)
        raise NotSpeech(better_fault(refusal, placed), fault.is_mostly_a_hand) from None
    # Words alone, such as `riichi`, are more often a slip than a hand.
    if heard.fault and refusal.code not in ("syntax", "unknown-word"):
        hint = heard.fault.code == "missing" and not heard.is_one_word
        raise NotSpeech(HandError(refusal.code, heard.fault.message) if hint else refusal)
    try:
        rules, hand = read(heard.lines)
    except HandError as fault:
        raise NotSpeech(HandError(fault.code, fault.message) if not refusal.column else refusal) from None
    hand = hand._replace(read_as=heard.lines[0] + suffix)
    return SpokenHand(rules, hand, label and label_of(label[0]), answer if arrow else None, heard.is_one_word)
