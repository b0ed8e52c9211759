"""Read an answer as claims. A number beside a name may be its own or the hand's, so there are several readings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from scorer.inputs.speech.folding import folded, widened
from scorer.inputs.speech.lexicon import Term
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.notation.characters import check_length, check_readable, plain
from scorer.notation.values import YES_OR_NO, fold
from scorer.notation.vocabulary import nearest
from scorer.notation.words import in_readers_script
from scorer.rules.base import conflict
from scorer.rules.ruleset import RuleSet
from scorer.study.answer_phrases import CLEAR, IDLE, LINKS, NOTHING, OPERATORS, Phrases, without_suppositions
from scorer.study.answer_words import Kind, Piece, answer_lexicon, words_of
from scorer.study.answers import INVALID, PAYMENTS, Answer, Assertion, ClaimKind, Named, Role
from scorer.study.working import Working
from scorer.text.language import sentences, tr

_IN_A_LIST = re.compile(r"(?<=[+、])[一-鿿]{2,6}(?= ?[+、=]|[0-9]{1,2}[番翻台]?[+、=])")
_FULL_STOP = re.compile(r"(?<=[0-9])(?<![^0-9]0)\.(?=[0-9])")  # a 。 between numbers comes as a decimal point
_TO_A_NAME: tuple[Kind, ...] = (*CLEAR, "SAID", "THEN", "FU_FOR")  # ホンイツは鳴いているので2翻
_LEAST_WORKING, _LONG = 3, 8  # words
_MOST_READINGS, _MOST_WORDS, _MOST_WORTH = 32, 400, 199

# "May it win?" has words of its own beside yes and no. A reason may follow some at once. The rest must be a clause
# alone, since 对 also begins 对对和.
_CAN = (
    "(?:yes|yeah|yep)(?![a-z])|能和|可以和?(?!吗)|はい|(?:和了)?できる|和了可|(?:和了|あが|上が|アガ)れる|[○〇◯⭕✓✔√✅]"
)
_CANNOT = "nope|no(?= +(?:no|not|because|since|it|only|there)(?![a-z]))|不能和?|不可以和?|不行|いいえ|(?:和了)?できない"
_CANNOT += "|(?:和了|あが|上が|アガ)れない|[✕✖✗✘❌]"
_YES, _NO = (
    "|".join(word for word, is_yes in YES_OR_NO.items() if is_yes == so and not word.isdigit()) for so in (1, 0)
)
_ALONE = r"(?= *(?:[,、;:.。!()]| -|$))"
_VOTE = re.compile(
    rf"(?:^|(?<=[,、;:.。!(])) *(?:so |所以)?(?:(?P<no>{_CANNOT}|(?:{_NO}|x){_ALONE})"
    rf"|{_CAN}|(?:{_YES}|valid|(?:it )?wins?|(?:it )?can(?: win)?|能|和|行){_ALONE})"
)


def as_read(text: str) -> str:
    """The text in which a claim has its place."""
    return widened(plain(text)).strip()


@lru_cache(maxsize=1024)
def read_answer(rules: RuleSet, text: str) -> Sequence[Answer]:
    """The likeliest reading first."""
    check_length(text)
    check_readable(text := as_read(text))
    # No amount has three decimals, so this may well be 5.200 for 5,200.
    if unclear := re.search(r"[0-9]+\.[0-9]{3}[0-9]*", text):
        raise HandError("syntax", tr("`{text}` is unclear. Write thousands as in 5200 or 5,200.", text=unclear[0]))
    words = words_of(text, answer_lexicon(rules))
    if unknown := _not_understood(rules, text, words):
        raise _unknown(rules, unknown)
    if len(words) > _MOST_WORDS:
        raise HandError("too-large", tr("The answer is too long to mark. Give the main steps only."))
    readings = _every_reading(rules, text, words)
    if len(words) > _LONG and (parted := _FULL_STOP.sub(";", text)) != text:
        readings += _every_reading(rules, parted, words_of(parted, answer_lexicon(rules)))
    if not readings and (unknown := [text[each.start : each.end] for each in words if each.kind == "UNKNOWN"]):
        raise _unknown(rules, unknown)
    if not readings:
        raise HandError("missing", tr(rules.teaching.how_to_answer))
    if all(each.refusal and each.gives_points for each in readings):
        raise conflict(tr("A hand that cannot win is paid nothing. Give either `invalid` or the points."))
    return readings


def _every_reading(rules: RuleSet, text: str, words: Sequence[Piece]) -> list[Answer]:
    """A supposition may be left out, if the rest still gives the result."""
    lexicon = answer_lexicon(rules)
    whole = [each for each in _readings(Phrases(text, words, lexicon)) if each.answers]
    gives_result = attrgetter("gives_points" if any(each.gives_points for each in whole) else "gives_value")
    cut = (each for rest in without_suppositions(words) for each in _readings(Phrases(text, rest, lexicon)))
    return whole + [replace(each, is_partial=True) for each in cut if gives_result(each)]


def yes_or_no(said: str) -> tuple[bool, str] | None:
    """The answer to "may it win?", and its reason. None if it has neither word."""
    said = said.replace("\ufe0f", "")  # which makes a tick an emoji
    votes = {not found["no"] for found in _VOTE.finditer(said)}
    if len(votes) > 1:
        raise conflict(tr("The answer says both that the hand may win and that it may not."))
    return (votes.pop(), _VOTE.sub("", said).strip(" ,、;:.。!-")) if votes else None


def with_reason(rules: RuleSet, is_yes: bool, reason: str) -> Sequence[Answer]:
    """A reason must be so, but need not name every pattern."""
    readings = read_answer(rules, reason if is_yes else f"{INVALID}, {reason}")
    if is_yes and not (readings := [each for each in readings if not each.refusal]):
        raise conflict(tr("The answer says both that the hand may win and that it may not."))
    return [replace(each, is_partial=True) for each in readings]


def _spellings(rules: RuleSet) -> list[str]:
    limits = [each.name for each in rules.words if each.role == "value" and not each.kind]
    return [*rules.patterns, *(fold(each.names[1]) for each in rules.patterns.values()), *limits, INVALID]


def _not_understood(rules: RuleSet, text: str, words: Sequence[Piece]) -> list[str]:
    """The unknown words that may carry a claim: as a pattern's name, or in place of what someone pays."""
    is_bare = sum(each.kind not in (*IDLE, "PAUSE") for each in words) < _LEAST_WORKING
    found = [each[0] for each in _IN_A_LIST.finditer(text) if _are_signs(words, *each.span())]
    for clause in ([*some] for _, some in groupby(words, lambda each: each.kind == "PAUSE")):
        kinds = {each.kind for each in clause}
        is_telling = kinds.isdisjoint(("NUMBER", "SPLIT")) and not kinds.isdisjoint(("PAYER", "PAYS", "EACH", "CAP"))
        for run in ([*some] for kind, some in groupby(clause, attrgetter("kind")) if kind == "UNKNOWN"):
            unknown, rest = text[run[0].start : run[-1].end], [each for each in words if each.kind != "PAUSE"]
            near = {each.kind for each in rest[max(rest.index(run[0]) - 1, 0) : rest.index(run[-1]) + 2]}
            is_listed = "FILLER" not in near and not near.isdisjoint(("NAME", "PLUS"))
            is_no_word = re.search("[^a-z'一-鿿々 ]", folded(unknown))
            is_misspelt = any(get_close_matches(each, _spellings(rules), 1, 0.8) for each in fold(unknown).split())
            if is_bare or is_telling or is_listed or is_no_word or is_misspelt:
                found.append(unknown)
    return found


def _are_signs(words: Sequence[Piece], start: int, end: int) -> bool:
    """Characters that say nothing alone may be a name, where a list has one: 清一色+大车轮2番."""
    return sum(each.kind in IDLE for each in words if start <= each.start < end) == end - start


def _unknown(rules: RuleSet, words: Sequence[str]) -> HandError:
    unknown = [*dict.fromkeys(word[:40] for word in words)][:5]
    hint = nearest(fold(unknown[0]), _spellings(rules), in_readers_script)
    message = tr("`{text}` is not an answer under {rules}.", text="`, `".join(unknown), rules=rules)
    return HandError("unknown-word", sentences(message, hint or tr(rules.teaching.how_to_answer)))


class _Owner(NamedTuple):
    name: Piece
    use: str  # times, worth or bare


def _owners(said: Phrases, number: Piece, names: Sequence[Piece]) -> list[_Owner | None]:
    """The names that a number may belong to, the likeliest first. None stands for the hand."""
    if number.unit in ("fu", "yakuman") or number.number > _MOST_WORTH or number.number % 1 or number.number == 123:
        return [None]
    through: tuple[Kind, ...] = (*CLEAR, "FU_FOR", "WAIT", "GETS", "SAID")
    before, after = said.beside(number, -1, through), said.beside(number, 1, through)
    is_spelt = said.typed[number.start].isalpha() and not number.unit and after in names and said.repeats(after)
    is_times = number.unit in ("count", "times") or before.kind == "TIMES" or (is_spelt and before.kind == "NUMBER")
    use = "times" if is_times else "worth" if number.unit else "bare"
    sign = before.kind if before.kind in ("TIMES", "EQUALS", "LEADS", "PLUS") and before is not NOTHING else None
    first = said.beside(before, -1, through) if sign else before
    if first.kind == "NUMBER" and sign != "PLUS":  # 连六1×2  ドラ2(2翻)
        first = said.beside(first, -1, (*through, "TIMES"))
        first = first if first.kind == "NAME" and said.repeats(first) else NOTHING
    if after.kind == "TIMES" and not is_times and (name := said.beside(after, 1)) in names and said.repeats(name):
        return [_Owner(name, "times"), *([_Owner(first, use)] if first in names else [])]
    owners = [_Owner(each, use) for each in (first, after) if each in names]
    if not owners:  # but for `honitsu, which is open, so 2 han`
        name = said.beside(number, -1, (*through, "THEN", "PAUSE", "LEADS"))
        is_explained = said.between(name.end, number.start) & {"THEN", "SAID", "FU_FOR"} and not sign
        is_explained = is_explained or (said.is_prose and not sign and bool(number.unit))
        return [None, _Owner(name, use)] if name in names and is_explained else [None]
    others = [each for each in names if each not in dict(owners) and not each.mention.named[0].is_aside]
    valued = [each for each in others if any(said.beside(each, step).kind == "NUMBER" for step in (1, -1))]
    is_inside = any(each.start < number.start for each in names) and any(each.start > number.start for each in names)
    is_set_off = said.beside(number, -1, ()).kind == "OPEN"
    has_total = any(each.unit == "fan" and each not in (number, after) for each in said.pieces)
    has_total |= after.kind in (*OPERATORS, *LINKS) and said.beside(after, 1).number < _MOST_WORTH
    is_alone = sum(each.kind in ("NUMBER", "SPLIT") for each in said.pieces) == 1
    is_the_hands = use == "worth" or (use == "bare" and others and is_alone and not said.repeats(owners[0].name))
    # In `riichi pinfu 1han` the han are the hand's. They are a pattern's own only in an itemised list.
    if is_the_hands and not (is_inside or valued or is_set_off or has_total):
        return [None]
    is_added = "PLUS" in (before.kind, after.kind) and bool(others) and not sign
    is_itemised = bool(others) and valued == others and use == "bare" and not all(map(said.repeats, others))
    is_how_won = all(name.mention.named[0].is_aside for name, _ in owners)
    may_be_free = bool(sign) or not (is_added or is_itemised) or (after.kind in OPERATORS and not is_added)
    may_be_free |= is_how_won and not (is_added and after.kind == "PLUS")
    # In the middle of a list, or before its comma, a bare number is the name's.
    is_hemmed = is_inside and first in names and not (sign or is_how_won or number.unit or after.kind in OPERATORS)
    ends_an_item = before in names and use == "bare" and after is not NOTHING and after.kind == "PAUSE"
    is_a_pattern = not is_how_won or (before.mention.is_listed and valued == others and not is_alone)
    is_hemmed |= ends_an_item and is_a_pattern and not said.chatter(before.end, number.start)
    if is_times and not is_how_won:  # 清一色×3=12
        may_be_free = not said.repeats(owners[0].name) and after.kind in (*OPERATORS, *LINKS)
    return [*owners, None] if may_be_free and not is_hemmed else [*owners]


def _placings(said: Phrases, names: Sequence[Piece]) -> Iterator[dict[Piece, _Owner]]:
    """Each way to give the numbers to the names. A name has at most one of each use."""
    placings: list[dict[Piece, _Owner]] = [{}]
    for number in (each for each in said.pieces if each.kind == "NUMBER"):
        owners = _owners(said, number, names)
        placings = [
            placing | {number: owner} if owner else placing
            for placing in placings
            for owner in [each for each in owners if each not in placing.values()] or [None]
        ][:_MOST_READINGS]
    return iter(placings)


def _readings(said: Phrases) -> Iterator[Answer]:
    every = [each for each in said.pieces if each.kind == "NAME" and not each.is_denied]
    for placing in _placings(said, every):
        working = Working(said, placing.keys())
        claims, passed_over = working.claims(), [*working.passed_over()]
        has_numbers = any(each.kind in (*PAYMENTS, "fan", "fu", "limit") for each in claims)
        for asides in dict.fromkeys(((), tuple(each for each in every if each.may_be_aside))):
            names = [each for each in every if each not in asides]
            listed = [_pattern(said, name, placing, has_numbers) for name in names]
            for name in asides:  # it stands for the pattern if the hand has it
                named = tuple(each._replace(is_aside=True) for each in name.mention.named)
                own = _pattern(said, name, placing, has_numbers)
                is_valued = own.role == "result"
                is_repeated = any(each.named[-1].ids == own.named[-1].ids for each in listed)
                listed.append(
                    own if is_valued and not (said.repeats(name) or is_repeated) else own._replace(named=named)
                )
            others = (claim for piece in said.pieces for claim in _said(said, piece))
            # `pinfu tsumo is 20 fu` and `chiitoi, so 25 fu` explain the fu, and list nothing.
            is_partial = has_numbers and bool(names) and all(_explains_fu(said, name) for name in names)
            is_partial |= has_numbers and (said.is_prose or bool(said.hedges))
            in_order = sorted([*claims, *listed, *others], key=attrgetter("start"))
            weighed = [each._replace(is_clear=_is_clear(said, each)) for each in in_order]
            unchecked = [*_worths(said, placing, asides), *passed_over]
            yield Answer(weighed, is_partial, said.has("BESIDE"), said.is_terse, passed_over=unchecked)


def _worths(said: Phrases, placing: Mapping[Piece, _Owner], asides: Sequence[Piece]) -> Iterator[Assertion]:
    """Each number by a name that is not checked as its own, with the names since the number before."""
    numbers = [each for each in said.pieces if each.kind == "NUMBER" and each.unit in ("", "fan", "points")]
    for number in (each for each in numbers if each.number <= _MOST_WORTH):
        owner, after = placing.get(number), said.beside(number, 1, ())
        name = owner.name if owner else said.beside(number, -1, _TO_A_NAME)
        if after.kind == "NAME" and not (owner or number.unit):  # + 2 dora
            name = after if said.repeats(after) and said.beside(number, -1).kind == "PLUS" else NOTHING
        if name.kind != "NAME" or name.is_denied or "PAYER" in name.senses or (owner and name not in asides):
            continue
        start, end = min(name.start, number.start), max(name.end, number.end)
        is_a_count = said.repeats(name) and not number.unit and number.number <= 4
        is_a_factor = number.number % 1 or said.beside(name, -1).kind == "TIMES"  # 11番 × 自摸 1.5
        if is_a_factor or (is_a_count and said.chatter(start, end)):  # the dora is the 3 of bamboo
            continue
        run = [name, *(each for each in said.until(name, -1, ("NUMBER",)) if each.kind == "NAME" and not is_a_count)]
        alike = [each for each in numbers if each.unit == number.unit and each is not number]
        later = [each for each in alike if each.start > number.start]
        has_total = any(said.beside(each, -1).kind in LINKS for each in later)
        is_listed = any(said.beside(each, -1, _TO_A_NAME).kind == "NAME" for each in alike)
        is_item = is_a_count or (bool(number.unit and later) and is_listed)
        is_plain = is_item and has_total and len(run) == 1 and bool(number.unit) and 0 <= number.start - name.end <= 1
        named = tuple(each for piece in run[::-1] for each in piece.mention.named)
        claim = Assertion("worth-of", start, end, (number.number,), number.unit, "part" if is_item else "raw")
        yield claim._replace(named=named, is_clear=is_plain and not (said.is_hedged(start) or said.chatter(start, end)))


def _is_clear(said: Phrases, claim: Assertion) -> bool:
    """Whether it has one of the shapes that cannot be misread. No other step makes a right result wrong."""
    if claim.kind in ("sum", "rounding"):
        return True
    is_a_denial = claim.role == "denied" or any(each.times == 0 for each in claim.named)
    listed = {each.mention.ids for each in said.pieces if each.kind == "NAME" and not each.is_denied}
    is_a_denial &= listed.isdisjoint(each.ids for each in claim.named)  # 平和2, 无字被平和包含不计
    if said.is_hedged(claim.start) and not is_a_denial:
        return False
    is_plain = not said.is_wordy(claim.start)
    match claim.kind:
        case "pattern":
            return _is_a_full_name(said, claim) and (claim.role == "result" or (is_plain and not said.is_prose))
        case "fu-item":
            return is_plain or claim.role == "part" or claim.numbers[0] > 20
        case "fan":
            return is_plain and claim.role != "part"
        case "fu" | "wait" | "refusal":
            return is_plain
        case "limit":  # 封顶 may be said of any hand that can go no higher
            return not said.chatter_near(claim.start) and all("CAP" not in each.senses for each in said.within(claim))
        case "split":  # `3-5` may be ranks
            return said.is_terse or claim.end - claim.start > len("3-5")
        case "share" | "amount" if claim.numbers or claim.parts:
            return _is_a_plain_payment(said, claim)
    return said.chatter(0, len(said.typed)) <= 1  # who won, or how, is clear only in a few words: 子の跳満


def _is_a_full_name(said: Phrases, claim: Assertion) -> bool:
    """A wind may be a player, and any name beside a paying word may only say why someone pays."""
    own = said.within(claim)
    if any(each.unit == "count" for each in own) and not any(said.repeats(each) for each in own if each.kind == "NAME"):
        return False  # 6番的有两个:碰碰和、五门齐
    is_a_wind = any("PAYER" in each.senses for each in own) and all(each.unit != "fan" for each in own)
    near = said.kinds_near(claim.start)
    is_paying = not near.isdisjoint(("PAYS", "FROM", "FROM_AFTER")) or ("EACH" in near and not said.is_terse)
    return not (is_a_wind or is_paying)


def _is_a_plain_payment(said: Phrases, claim: Assertion) -> bool:
    """The total, or one number said of a player in a clause that speaks of nothing else."""
    numbers = [each.number for each in said.pieces if each.kind == "NUMBER"]
    is_the_end = claim.role != "part" and bool(numbers) and numbers[-1] == max(numbers) in claim.numbers
    if claim.kind == "amount":
        return is_the_end or claim.subject == "total" or said.is_terse
    is_mixed = "BESIDE" in said.kinds_near(claim.start) or said.between(claim.start, claim.end) & {"NAME", "THEN"}
    if is_mixed or claim.parts or claim.role == "part":
        return False
    is_bare = said.is_terse or (claim.subject in [*SEAT_LETTERS] and not said.chatter_near(claim.start))
    has_a_verb = claim.role == "result" and not said.is_wordy(claim.start)
    return has_a_verb or (is_bare and (bool(claim.subject) or is_the_end)) or (is_the_end and claim.subject == "all")


def _explains_fu(said: Phrases, name: Piece) -> bool:
    after = said.beside(name, 1, (*CLEAR, "NAME", "SAID", "THEN", "EQUALS", "LEADS"))
    return after.unit == "fu" and after.number <= 30 and said.beside(after, 1, ()).unit != "fan"


def _pattern(said: Phrases, name: Piece, placing: Mapping[Piece, _Owner], has_numbers: bool) -> Assertion:
    own = {owner.use: number for number, owner in placing.items() if owner.name is name}
    figures = {use: each.number for use, each in own.items()}
    found, rules = list(name.mention.named), said.lexicon.rules
    if found[0].is_aside and not any(id in rules.patterns for id in found[0].ids):
        figures = {}  # 自摸×2, where that is in the paying
    # Listing 自摸 beside 不求人 is a slip. If there are numbers too, they show whether it was counted.
    if figures or (name.mention.is_listed and not has_numbers):
        found = [each._replace(is_aside=False) for each in found]
    if figures:
        if len(found) > 1:  # the number in `double east 2han` is for them all
            found.append(Named(tuple(dict.fromkeys(name.mention.ids))))
        last, worth, bare = found.pop(), figures.get("worth"), figures.get("bare")
        found.append(last._replace(times=figures.get("times", last.times), worth=worth, bare=bare))
    pieces = [name, *own.values()]
    start, end = min(each.start for each in pieces), max(each.end for each in pieces)
    is_apart = said.chatter(start, end) or said.between(start, end) & {"OPEN", "CLOSE"} == {"CLOSE"}
    role: Role = "result" if figures and not is_apart else "raw"
    return Assertion("pattern", start, end, role=role, named=tuple(found))


def _said(said: Phrases, piece: Piece) -> Iterator[Assertion]:
    """What a word claims with no number."""
    place, mention, lexicon = (piece.start, piece.end), piece.mention, said.lexicon
    if piece.kind == "REFUSAL":
        yield Assertion("refusal", *place, subject=piece.text("REFUSAL"))
    elif piece.kind == "WAIT":
        yield Assertion("wait", *place, subject=piece.text("WAIT"))
    elif piece.kind == "FU_FOR" and piece.text("FU_FOR") in ("ron", "tsumo"):
        yield Assertion("how", *place, subject=piece.text("FU_FOR"))
    elif piece.is_denied and piece.kind == "NAME":
        absent = (Named(each.ids or ("plain",), times=0) for each in mention.named if each.pung is None)
        yield Assertion("pattern", *place, named=tuple(absent) if not mention.named[0].is_aside else ())
    elif piece.kind in ("NAME", "SAID"):
        if wait := lexicon.rules.teaching.wait_names.get(folded(said.typed[piece.start : piece.end])):
            yield Assertion("wait", *place, subject=wait)
        for term in (*mention.terms, *(Term("tsumo") for each in mention.named if each.is_aside)):
            role = lexicon.rules.vocabulary.say(str(term))[0].word.role
            is_a_limit = role == "value"
            # `open` and `closed` are as often said of a set, or of a player who pays.
            is_of_a_set = piece.kind == "SAID" and term.name in ("open", "menzen")
            if is_a_limit or not (piece.is_denied or role == "option" or is_of_a_set):
                kind: ClaimKind = "limit" if is_a_limit else "how"
                yield Assertion(kind, *place, subject=str(term), role="denied" if piece.is_denied else "result")
