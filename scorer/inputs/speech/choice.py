"""From what was said to the one notation that it stands for, or to a refusal. Of two readings, neither is guessed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from scorer.inputs.speech.lattice import Lattice
from scorer.inputs.speech.lines import Lines, Rewriting, rewritings
from scorer.inputs.speech.phrases import PHRASE, SPACE, Chart, Phrase
from scorer.inputs.speech.scene import Misread, Scene, Unclear
from scorer.inputs.speech.statement import Statement
from scorer.inputs.speech.substitution import substitution
from scorer.inputs.speech.wins import MOST_WAYS
from scorer.model.errors import HandError
from scorer.rules.refusals import conflict
from scorer.text.language import sentences, tr

MAX_CHARACTERS = 300
_NOT_WORDS = (
    "TILES",
    "ONE",
    "RUN",
    "ALIKE",
    "SET",
    "FLOWERS",
    "NUMBER",
    "AMOUNT",
    "FIELD",
    "MELD",
    "FILLER",
    "COLON",
    "MARK",
    "PLUS",
    "WIND",
    "DASH",
    "OPEN",
    "CLOSE",
)
_OF_A_HAND = ("SAID", "BARE", "COUNTED", "UNIT", "TSUMO", "RON", "DEALS_IN", "PAYOUT", "ALL")

Trial = Callable[[Lines], Hashable]  # what the lines come to, or a HandError


class Heard(NamedTuple):
    lines: Lines
    is_one_word: bool  # as a heading may be
    fault: HandError | None  # why its trial failed


class Unheard(HandError):
    """Speech that is not understood. `last_word` is the column of the last word that notation does not have."""

    def __init__(self, fault: HandError, last_word: int, is_mostly_a_hand: bool) -> None:
        super().__init__(fault.code, fault.message, fault.column)
        self.last_word, self.is_mostly_a_hand = last_word, is_mostly_a_hand


class _Outcome(NamedTuple):
    lines: Lines
    result: Hashable  # None if it was refused
    fault: HandError | None


def hear(text: str, scene: Scene, trial: Trial, earlier: Scene | None = None) -> Heard:
    """`text` has been through `plain`, and has no label or comment. Raises `Unheard`."""
    if len(" ".join(text.split())) > MAX_CHARACTERS:
        raise Unheard(HandError("syntax", ""), 0, False)
    lexicon = scene.lexicon
    vocabulary = lexicon.vocabulary.with_players(scene.seating) if scene.seating else lexicon.vocabulary
    lattice = Lattice(text, lexicon, vocabulary, scene.seating)
    chart = Chart(lattice)

    def is_known(part: str) -> bool:
        return Chart(Lattice(part, lexicon, vocabulary, scene.seating)).reached == len(part)

    try:
        if chart.reached < len(text):
            raise _not_understood(lattice, chart.reached)
        return _choose(chart, lambda phrases: rewritings(Statement(phrases, scene, lattice), scene, earlier), trial)
    except HandError as fault:
        if scene.seating and (line := substitution(text, scene, is_known)):
            return Heard((line,), False, _tried(Rewriting((line,)), trial).fault)
        tokens = chart.understood()
        words = [token.start + 1 for token in tokens if token.kind not in _NOT_WORDS]
        if not fault.column and (words or not lattice.has_tiles):  # all of it was understood
            words = [len(text) + 1]
        words = [column for column in words if not _is_a_false_start(text, column - 1, chart.reached)]
        words += [token.start + 1 for token in tokens if token.value.startswith("@") and token.end == chart.reached]
        telling = {token.end for token in tokens if token.kind in _OF_A_HAND}
        is_mostly = len(telling) > 1 and len(text[: chart.reached].strip()) >= 0.6 * len(text.strip())
        raise Unheard(fault, max(words, default=0), is_mostly and bool(fault.column or len(telling) > 2)) from None


def _is_a_false_start(text: str, start: int, reached: int) -> bool:
    """Whether a word only begins a field that is not understood, as 裏 does in 裏ドr."""
    return reached < len(text) and text[start - 1 : start] in ("", " ") and " " not in text[start:reached]


def _not_understood(lattice: Lattice, place: int) -> HandError:
    part = lattice.typed[place:].replace(",", " ").replace("、", " ").split()[0][:20]
    message = tr("`{word}` is not understood here. Say it another way, or write the line in notation.", word=part)
    return HandError("unknown-word", message, place + 1)


def _choose(chart: Chart, rewrite: Callable[[list[Phrase]], list[Rewriting]], trial: Trial) -> Heard:
    """A dearer cover counts only when the cheaper ones make no line at all."""
    covers, horizon = chart.covers()
    faults: list[Unclear] = []
    for tier, group in groupby(covers, lambda cover: cover[0] // SPACE):
        is_dearer = tier * SPACE // PHRASE > covers[0][0] // PHRASE
        if tier >= horizon // SPACE or (is_dearer and not any(isinstance(fault, Misread) for fault in faults)):
            break
        found: dict[Rewriting, list[Phrase]] = {}
        for _, phrases in group:
            try:
                found |= {each: phrases for each in rewrite(phrases) if each not in found}
            except Unclear as fault:
                faults.append(fault)
        if len(found) >= MOST_WAYS:  # some may have been left out
            faults.clear()
            break
        if found:
            chosen = _only(_tried(each, trial) for each in found)
            words = [part for phrase in next(iter(found.values())) if phrase.rule != "filler" for part in phrase.parts]
            return Heard(chosen.lines, len(words) == 1, chosen.fault)
    raise faults[0] if faults else Unclear(tr("The line can be read in too many ways. Write it in notation."))


def _tried(rewriting: Rewriting, trial: Trial) -> _Outcome:
    try:
        result = trial(rewriting.lines)
    except HandError as fault:
        return _Outcome(rewriting.lines, None, fault)
    for lines in (*rewriting.needed, *rewriting.alike):
        try:
            if trial(lines) != result and lines in rewriting.alike:
                message = tr(
                    "`{one}` and `{other}` do not pay the same. Give only one of them.",
                    one=shown(rewriting.lines),
                    other=shown(lines),
                )
                return _Outcome((), None, conflict(message))
        except HandError as fault:
            if fault.code != "missing":  # 3 han and 3900 need no fu
                return _Outcome(lines, None, fault)
    return _Outcome(rewriting.lines, result, None)


def _only(tried: Iterable[_Outcome]) -> _Outcome:
    """A reading that only lacks something is still a rival."""
    outcomes = list(tried)
    rivals = [each for each in outcomes if not each.fault or each.fault.code == "missing"]
    short = [each for each in outcomes if each.fault and each.fault.code == "tile-count"]
    rivals = (
        sorted(rivals, key=lambda each: bool(each.fault)) or [each for each in outcomes if each not in short] or short
    )
    if not rivals[0].fault and len({each.result for each in rivals}) > 1:
        raise _both([*{each.result: each.lines for each in reversed(rivals)}.values()][::-1])
    if not rivals[0].lines:
        assert rivals[0].fault
        raise rivals[0].fault
    return rivals[0]


def _both(readings: Sequence[Lines]) -> HandError:
    message = tr("This can be read as `{one}` or as `{other}`.", one=shown(readings[0]), other=shown(readings[1]))
    return conflict(sentences(message, tr("Type the one that you mean.")))


def shown(lines: Lines) -> str:
    return " / ".join(lines)


def better_fault(notation: HandError, speech: Unheard) -> HandError:
    """Notation's refusal stands, unless speech understood a word at or past the place where notation stopped."""
    if (
        not speech.last_word
        or speech.last_word < (notation.column or 0)
        or (speech.column or 1e9) <= (notation.column or 0)
    ):
        return notation
    if speech.code == "conflict":  # two readings, or two values
        return HandError(speech.code, speech.message)
    if notation.code == "tile-count":
        return notation
    return HandError(notation.code, speech.message, speech.column)
