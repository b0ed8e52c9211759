"""From what was said to the one notation that it stands for, or to a refusal. Of two readings, neither is guessed."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.lattice import PHRASE, SPACE, Covers, Lattice, Span, whole
from scorer.inputs.speech.lexicon import Terminal, Who, section
from scorer.inputs.speech.lines import rewritings
from scorer.inputs.speech.scene import UNKNOWN, Misread, Scene, Stray, Unclear
from scorer.inputs.speech.telling import Telling
from scorer.inputs.speech.wins import MOST_WAYS, Lines, Rewriting
from scorer.model.errors import HandError
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_name
from scorer.notation.parser import terminal
from scorer.rules.base import conflict
from scorer.rules.lines import REPLACE
from scorer.text.language import sentences, tr

MAX_CHARACTERS = 300
_MOST_UNKNOWN = 3  # stretches of a line that is offered for mending
_SIGNS: set[Terminal] = {"FILLER", "CHATTER", "COLON", "MARK", "PLUS", "DASH", "OPEN", "CLOSE"}
_IN_NOTATION: set[Terminal] = {*_SIGNS, "NUMBER", "AMOUNT", "FIELD", "MELD", "WIND"}
_OF_A_HAND: set[Terminal] = {"SAID", "BARE", "COUNTED", "UNIT", "TSUMO", "RON", "DEALS_IN", "PAYOUT", "ALL"}

Trial = Callable[[Lines], Hashable]  # what the lines come to, or a HandError


class Heard(NamedTuple):
    lines: Lines
    is_one_word: bool = False  # as a heading may be
    fault: HandError | None = None  # why its trial failed
    result: Hashable = None  # of a trial that did not


class Unheard(HandError):
    """Speech that is not understood. `last_word` is the column of the last word that notation does not have.

    `offer` is a line to mend: what was understood, and then a `?` and the words that were not. As it stands it is
    refused again, so that Enter alone saves nothing.
    """

    def __init__(self, fault: HandError, last_word: int, is_mostly_a_hand: bool, offer: str = "") -> None:
        super().__init__(fault.code, fault.message, fault.column)
        self.last_word, self.is_mostly_a_hand, self.offer = last_word, is_mostly_a_hand, offer


def hear(text: str, scene: Scene, trial: Trial, earlier: Scene | None = None) -> Heard:
    """`text` has been through `plain`, and has no label or comment. Raises `Unheard`."""
    if len(" ".join(text.split())) > MAX_CHARACTERS:
        raise Unheard(HandError("syntax", ""), 0, False)
    covers = Covers(re.sub(r"\(([^()]*)\)", _unbracketed, text), scene)
    reached = covers.reached
    try:
        if reached < len(text):
            raise HandError("unknown-word", "", reached + 1)
        return _choose(covers, scene, trial, earlier)
    except HandError as first_fault:
        fault, offer = first_fault, text.strip()
        if scene.seating and (line := _substitution(text, scene)):
            return _tried(Rewriting((line,)), scene, trial)
        if reached < len(text) or isinstance(fault, Stray):
            fault, offer = _in_part(covers, fault, scene._replace(is_scored_later=False), trial, earlier)
        else:
            fault = covers.lattice.foreign_word() or fault
        tokens = [token for edges in covers.edges.values() for phrase in edges for token in phrase.tokens]
        words = [token.start + 1 for token in tokens if not token.tiles and token.kind not in _IN_NOTATION]
        if not fault.column and (words or not any(token.tiles for token in tokens)):  # all of it was understood
            words = [len(text) + 1]
        if reached < len(text):  # 裏 only begins the field 裏ドr, which is not understood
            words = [column for column in words if column != text.rfind(" ", 0, reached) + 2]
        last = (token for token in tokens if token.end == reached)
        words += [token.start + 1 for token in last if isinstance(token.value, Who) and token.value.name]
        telling = {token.end for token in tokens if token.kind in _OF_A_HAND}
        is_mostly = len(telling) > 1 and len(text[:reached].strip()) >= 0.6 * len(text.strip())
        is_mostly &= bool(fault.column or len(telling) > 2)
        raise Unheard(fault, max(words, default=0), is_mostly, offer) from None


def _unknown_end(lattice: Lattice, start: int) -> int:
    """As far as the next gap, or the next word that is longer than one character, or is a player."""
    for end in range(start + 1, len(lattice.text)):
        if lattice.after_gap[end] > end:
            return end
        tokens = [token for token in lattice.at(end) if token.kind not in _SIGNS]
        if not lattice.text[end].isascii() and any(each.end > end + 1 or each.kind == "WHO" for each in tokens):
            return end
    return len(lattice.text)


def _in_part(
    covers: Covers, fault: HandError, scene: Scene, trial: Trial, earlier: Scene | None
) -> tuple[HandError, str]:
    """The refusal that says what was understood and what was not, and the line to mend."""
    typed, unknown, understood, first = covers.lattice.typed, [], "", fault
    for _ in range(_MOST_UNKNOWN):
        text, start = covers.lattice.typed, covers.reached
        if start < len(text):
            end = _unknown_end(covers.lattice, start)
        elif isinstance(fault, Stray):
            start, end = fault.place, fault.place + len(fault.word)
        else:
            break
        unknown.append(text[start:end])
        covers, fault = Covers(f"{text[:start]}{',' * (end - start)}{text[end:]}", scene), Unclear("")
        if covers.reached == len(text) and covers.lattice.after_gap[0] < len(text):
            try:
                heard = _choose(covers, scene, trial, earlier)
            except HandError as refusal:
                fault = refusal
            else:
                if heard.fault and heard.fault.code != "missing":  # without those words it says something else
                    break
                understood = heard.lines[0] if len(heard.lines) == 1 else re.sub(",+", ",", covers.lattice.typed)
    words = " ".join(each.lstrip("?")[:20] or each[0] for each in unknown)
    message = sentences(tr(UNKNOWN, word=words), understood and tr("The rest reads as `{line}`.", line=understood))
    offer = f"{understood.strip(' ,')} ?{words}" if understood else typed.strip()
    return HandError(first.code, message, first.place + 1 if isinstance(first, Stray) else first.column), offer


def _unbracketed(aside: re.Match[str]) -> str:
    """Round brackets hold a concealed kong, or else only a remark."""
    return aside[0] if terminal("TILES").match(aside[1].replace(" ", "")) and len(aside[1]) > 3 else f" {aside[1]} "


def _choose(covers: Covers, scene: Scene, trial: Trial, earlier: Scene | None) -> Heard:
    """A dearer cover counts only when the cheaper ones make no line at all."""
    faults: list[Unclear] = []
    cheapest: list[Span] = []
    for tier, group in groupby(covers.in_order(), lambda cover: cover[0] // SPACE):
        is_dearer = bool(cheapest) and tier * SPACE // PHRASE > sum(each.cost for each in cheapest) // PHRASE
        if is_dearer and not any(isinstance(fault, Misread) for fault in faults):
            break
        ends = {each.tokens[0].start: each.next for each in cheapest if is_dearer and each.rule == "word"}
        found: dict[Rewriting, bool] = {}
        for _, phrases in group:
            cheapest = cheapest or phrases
            if ends and any(each.next < ends.get(each.tokens[0].start, 0) for each in phrases):
                continue  # a phrase may be taken apart, but never a word: 上把 is not two fillers
            try:
                said = Telling(phrases, scene, covers.lattice)
                found |= dict.fromkeys(rewritings(said, scene, earlier), said.is_one_word)
            except Unclear as fault:
                faults.append(fault)
        if found and (len(found) >= MOST_WAYS or tier >= covers.horizon // SPACE):  # some may have been left out
            faults.clear()
            break
        if scene.is_scored_later and len(found) == 1 and (only := next(iter(found))) == Rewriting(only.lines):
            return Heard(only.lines, found[only])
        if found:
            chosen = _only([_tried(each, scene, trial) for each in found])
            return chosen._replace(is_one_word=next(iter(found.values())))
    if covers.leave_out("figure"):  # 最后 and 今晚 need not begin a tally
        with suppress(Unclear):
            return _choose(covers, scene, trial, earlier)
    raise faults[0] if faults else Unclear(tr("The line can be read in too many ways. Write it in notation."))


def _tried(rewriting: Rewriting, scene: Scene, trial: Trial) -> Heard:
    try:
        result = trial(rewriting.lines)
    except HandError as fault:
        return Heard(rewriting.lines, fault=fault)
    if rewriting.each and {-change for change in scene.changes(rewriting.lines) if change < 0} != {rewriting.each}:
        said = {"line": shown(rewriting.lines), "amount": rewriting.each}
        return Heard((), fault=conflict(tr("Under these rules `{line}` does not cost {amount} each.", **said)))
    for lines in (*rewriting.needed, *rewriting.alike):
        try:
            if trial(lines) != result and lines in rewriting.alike:
                both = {"one": shown(rewriting.lines), "other": shown(lines)}
                message = tr("`{one}` and `{other}` do not pay the same. Give only one of them.", **both)
                return Heard((), fault=conflict(message))
        except HandError as fault:
            if fault.code != "missing":  # 3 han and 3900 need no fu
                return Heard(lines, fault=fault)
    return Heard(rewriting.lines, result=result)


def _only(outcomes: list[Heard]) -> Heard:
    """A reading that only lacks something is still a rival."""
    scored = [each for each in outcomes if not each.fault]
    rivals = scored + [each for each in outcomes if each.fault and each.fault.code == "missing"]
    if scored and (other := next((each for each in rivals if each.result != scored[0].result), None)):
        both = {"one": shown(scored[0].lines), "other": shown(other.lines)}
        message = tr("This can be read as `{one}` or as `{other}`.", **both)
        raise conflict(sentences(message, tr("Type the one that you mean.")))
    best = min(rivals or outcomes, key=lambda each: bool(each.fault and each.fault.code == "tile-count"))
    if best.fault and not best.lines:
        raise best.fault
    return best


def shown(lines: Lines) -> str:
    return " / ".join(lines)


def better_fault(notation: HandError, speech: Unheard) -> HandError:
    """Notation's refusal stands, unless speech understood a word at or past the place where notation stopped."""
    column = notation.column or 0
    if speech.last_word < max(column, 1) or (speech.column and speech.column <= column):
        return notation
    if speech.code == "conflict":  # two readings, or two values
        return Unheard(HandError(speech.code, speech.message), 0, False, speech.offer)
    if notation.code == "tile-count":
        return notation
    return Unheard(HandError(notation.code, speech.message, speech.column), 0, False, speech.offer)


def _any_of(listed: Iterable[str]) -> str:
    return f"(?:[ ,、]*(?:{'|'.join(map(whole, sorted(listed, key=len, reverse=True)))})[ ,、]*)"


def _shapes(said: str, old: str, new: str) -> Iterator[str]:
    parts = section("replace")
    if not any(each in said for key in ("before", "between", "relieves", "leaves", "after") for each in parts[key]):
        return  # each shape has one of these, and is slow to compile
    keys = ("now", "before", "between", "leaves", "after", "arrives", "tail")
    now, before, between, leaves, after, arrives, tail = (_any_of(parts[key]) for key in keys)
    spaced = _any_of(filter(str.isascii, parts["link"]))
    link = f"(?:{spaced}+|{_any_of(parts['link'])})"  # one particle at most, or まことに would lose its と
    ending = f"(?:{link}?{after}{tail}?)"
    yield f"{now}*{before}?{new}{_any_of(parts['relieves'])}{old}(?:{after}|{arrives})?{tail}?"
    yield f"{now}*{old}{link}?{leaves}++{now}?{spaced}*{new}{link}?(?:{after}|{arrives}){tail}?"
    for one, other in ((old, new), (new, old)):
        yield f"{now}*{before}?{one}{link}?{between}++{spaced}*{other}{ending}*"
        yield f"{now}*{before}?{one}{link}{other}{ending}+"
        yield f"{now}*{before}{one}(?:{link}|[ ,、]+){other}"


def _substitution(text: str, scene: Scene) -> str:
    """A spoken `replace`. No lexicon has the newcomer's name, so the rest of the line must be a known shape."""
    typed, polite = plain(text).strip(" .!"), "(?:さん|くん|ちゃん)?"
    said, seated = folded(typed), {folded(plain(name)): name for name in scene.seating}
    shapes = _shapes(said, f"(?P<old>{'|'.join(map(re.escape, seated))}){polite}", f"(?P<new>[^ ,、]+?){polite}")
    found = next(filter(None, (re.fullmatch(shape, said) for shape in shapes)), None)
    if not found or len(seated) < len(scene.seating):
        return ""
    name, new = typed[slice(*found.span("new"))], found["new"]
    verbs = tuple(each for each in section("replace")["arrives"] if not each.isascii())
    may_end_in_a_verb = found.end("new") == len(said) and said.endswith(verbs)
    has_a_player = any(each == new or (each in new and not each.isascii()) for each in seated)
    is_a_number = re.match("[^ ]*[0-9]|[一二两三四五六七八九十几][张个下把局圈]", new)
    is_known = Covers(name, scene).reached == len(name)  # Ann is replaced by tsumo
    if may_end_in_a_verb or has_a_player or is_a_number or is_known or not (is_name(name) and name[0].isalpha()):
        return ""
    return f"{REPLACE.keyword} {seated[found['old']]} {name}"
