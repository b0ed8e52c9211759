"""Read an answer as claims, or say which of its words cannot be understood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from scorer.inputs.speech.folding import folded, widened
from scorer.inputs.speech.lexicon import Term
from scorer.model.errors import HandError
from scorer.notation.characters import check_length, check_readable, plain
from scorer.notation.values import YES_OR_NO, fold
from scorer.notation.vocabulary import nearest
from scorer.notation.words import in_readers_script
from scorer.rules.base import conflict
from scorer.rules.ruleset import RuleSet
from scorer.study.answer_labels import Names, Players
from scorer.study.answer_phrases import CLEAR, IDLE, MOST_COUNTED, Phrases, without_suppositions
from scorer.study.answer_words import LINKS, Piece, answer_lexicon, words_of
from scorer.study.answers import INVALID, Answer, Assertion, Sense
from scorer.study.working import Working, false_sums
from scorer.text.language import sentences, tr

_KONG = re.compile("(?i)kong|kan|(?<!抢)[杠槓](?![开開上暴爆])|カン")
_IN_A_LIST = re.compile(r"(?<=[+、])[一-鿿]{2,6}(?= ?[+、=]|[0-9]{1,2}[番翻台]?[+、=])")
# A 。 or a ， between numbers comes as a decimal point or a thousands' comma.
_FULL_STOP = re.compile(r"(?<=[0-9])((?<![^0-9]0)\.(?=[0-9])(?!5(?![0-9番翻本]))|,(?=[0-9]{3})(?![0-9]00))")
_LEAST_WORKING, _LONG, _MOST_WORDS = 3, 8, 400  # words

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
    words = words_of(text, answer_lexicon(rules))
    # No amount has three decimals, so this may well be 5.200 for 5,200. In a long answer it ends a sentence.
    if len(words) <= _LONG and (unclear := re.search(r"[0-9]+\.[0-9]{3}[0-9]*", text)):
        raise HandError("syntax", tr("`{text}` is unclear. Write thousands as in 5200 or 5,200.", text=unclear[0]))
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
    whole = _answer_of(Phrases(text, words, lexicon))
    rests = [*without_suppositions(words)]
    if whole.refusal and len(words) > _LONG:  # 役なしの鶏胡
        rests.append([each for each in words if each.text("REFUSAL") != "no-yaku"])
    cut = (_answer_of(Phrases(text, rest, lexicon)) for rest in rests)
    cut = (each for each in cut if each.gives_points or (each.gives_value and not whole.gives_points))
    return [whole, *(replace(each, must_be_whole=False) for each in cut)] if whole.answers else []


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
    return [replace(each, is_a_list=False) for each in readings]


def _spellings(rules: RuleSet) -> list[str]:
    limits = [each.name for each in rules.words if each.role == "value" and not each.kind]
    return [*rules.patterns, *(fold(each.names[1]) for each in rules.patterns.values()), *limits, INVALID]


def _not_understood(rules: RuleSet, text: str, words: Sequence[Piece]) -> list[str]:
    """The unknown words, but for those in the run of a sentence that can be neither a name nor what someone pays."""
    is_bare = sum(each.kind not in (*IDLE, "PAUSE") for each in words) < _LEAST_WORKING
    found = [each[0] for each in _IN_A_LIST.finditer(text) if _are_signs(words, *each.span())]
    for clause in ([*some] for _, some in groupby(words, lambda each: each.kind == "PAUSE")):
        kinds = {each.kind for each in clause}
        is_telling = kinds.isdisjoint(("NUMBER", "SPLIT")) and not kinds.isdisjoint(("PAYER", "PAYS", "EACH", "CAP"))
        for run in ([*some] for kind, some in groupby(clause, attrgetter("kind")) if kind == "UNKNOWN"):
            unknown = text[run[0].start : run[-1].end]
            near = {each.kind for each in clause[max(clause.index(run[0]) - 1, 0) : clause.index(run[-1]) + 2]}
            is_listed = "FILLER" not in near and not near.isdisjoint(("NAME", "PLUS"))
            is_no_word = re.search("[^a-z'一-鿿々ァ-ー ]", folded(unknown))
            is_misspelt = any(get_close_matches(each, _spellings(rules), 1, 0.8) for each in fold(unknown).split())
            is_mistyped = re.fullmatch("[0-9][ol]+", text[run[0].start - 1 : run[-1].end].lower())  # 39OO
            if is_bare or is_no_word or is_mistyped or (len(unknown) > 1 and (is_telling or is_listed or is_misspelt)):
                found.append(unknown)
    return found


def _are_signs(words: Sequence[Piece], start: int, end: int) -> bool:
    """Characters that say nothing alone may be a name, where a list has one: 清一色+大车轮2番."""
    return sum(each.kind in IDLE for each in words if start <= each.start < end) == end - start


def _unknown(rules: RuleSet, words: Sequence[str]) -> HandError:
    unknown = [*dict.fromkeys(word[:40] for word in words)][:5]
    hints = (nearest(fold(each), _spellings(rules), in_readers_script) for each in (unknown[0], *unknown[0].split()))
    hint = next(filter(None, hints), "")
    message = tr("`{text}` is not an answer under {rules}.", text="`, `".join(unknown), rules=rules)
    return HandError("unknown-word", sentences(message, hint or tr(rules.teaching.how_to_answer)))


def _answer_of(said: Phrases) -> Answer:
    names, players, has_fu = Names(said), Players(said), said.lexicon.has_fu
    working = Working(said, names, players)
    claims = [*false_sums(said), *working.claims()]
    has_numbers = bool(working.results) or not all(names.owners.values())
    has_numbers |= said.has("SPLIT", "REFUSAL") or any(map(said.is_value, said.pieces))
    for piece in said.pieces:
        claims += _stated(said, piece)
        claims += names.claims(piece, has_numbers) if piece.kind == "NAME" and not piece.who else players.claims(piece)
    is_summed = any(each.unit == "fan" for each in working.results)
    is_summed |= said.lexicon.rules.teaching.calls_fan_points and any(
        each.kind == "value" for claim in claims for each in claim.senses
    )
    owned = ([bool(names.owners[each]) for each in figure.numbers] for figure in said.figures)
    has_nameless = any(any(each) and not all(each) for each in owned)  # a name that is not known: `two dragons 6 +`
    has_nameless |= not has_fu and any(each.kind == "step" and each.numbers[0] < 3 for each in claims)
    return Answer(
        sorted(claims, key=attrgetter("start")),
        named=[each for name in names.every for each in name.mention.named],
        amounts=[each.number for each in working.amounts if each.number and each not in players.sole],
        is_a_list=not has_numbers or any(map(names.is_listed, names.every)),
        tells_of_cover=said.has("ALONE") or any(each.text("MOOD") == "covers" for each in said.hedges),
        halves=said.has("MORE"),
        denies_cover=any(each.text("MOOD") == "apart" for each in said.hedges),
        must_be_whole=said.is_terse and is_summed and not (said.hedges or has_nameless),
        adds_extras=said.has("BESIDE") or (not has_fu and bool(_KONG.search(said.typed))),
    )


def _stated(said: Phrases, piece: Piece) -> Iterator[Assertion]:
    """A limit, a wait, shares, a refusal, or how the hand was won."""
    rules, place, mention = said.lexicon.rules, (piece.start, piece.end), piece.mention
    is_plain = said.is_plain(piece.start)
    is_bare = said.is_bare and is_plain  # how it was won is clear only in a few words
    wait = rules.teaching.wait_names.get(folded(said.typed[piece.start : piece.end])) if not piece.is_denied else None
    if piece.kind == "WAIT" or wait:
        is_counted = said.beside(piece, 1, ("FU_FOR",)).number == 2
        yield Assertion(*place, [Sense("wait", wait or piece.text("WAIT"))], is_clear=is_plain or is_counted)
    elif piece.kind == "REFUSAL":
        yield Assertion(*place, [Sense("refusal", piece.text("REFUSAL"))], is_clear=is_plain)
    elif piece.kind == "FU_FOR" and piece.text("FU_FOR") in ("ron", "tsumo"):
        yield Assertion(*place, [Sense("how", piece.text("FU_FOR"))], is_clear=is_bare)
    elif piece.kind == "SPLIT":
        yield _split(said, piece)
    for term in (*mention.terms, *(Term("tsumo") for each in mention.named if each.is_aside)):
        role = rules.vocabulary.say(str(term))[0].word.role
        if role == "value":  # 封顶 may be said of any hand that can go no higher
            chatter, paid = said.chatter_near(piece.start), said.beside(piece, 1, ("PAUSE", "EACH"))
            is_of_the_fan = said.beside(piece, -1).unit in ("fan", "fu") and chatter <= 2
            is_of_the_points = max([paid.number, *paid.shares]) > MOST_COUNTED and chatter <= 1
            is_clear = (is_of_the_fan or is_of_the_points or not chatter) and "CAP" not in piece.senses
            senses = [Sense("no-limit" if piece.is_denied else "limit", str(term))]
            yield Assertion(*place, senses, is_clear=is_clear and (is_plain or piece.is_denied))
        # `open` and `closed` are as often said of a set, or of a player who pays.
        is_of_a_set = piece.kind == "SAID" and term.name in ("open", "menzen")
        if piece.kind in ("NAME", "SAID") and not (piece.is_denied or role in ("value", "option") or is_of_a_set):
            yield Assertion(*place, [Sense("how", str(term))], is_clear=is_bare)


def _split(said: Phrases, split: Piece) -> Assertion:
    in_hundreds = max(split.shares) < MOST_COUNTED and said.lexicon.has_fu  # 13-26
    shares = tuple(each * 100 for each in split.shares) if in_hundreds else split.shares
    after = said.beside(split, 1, ("PAUSE",))
    is_unrounded = after.kind in LINKS and said.beside(after, 1, (*CLEAR, "TO", "BESIDE")).kind == "SPLIT"
    is_last = not {"NUMBER", "SPLIT"} & said.between(split.end, len(said.typed))
    is_clear = is_last and (said.is_terse or split.end - split.start > len("3-5"))  # which may be ranks
    return Assertion(split.start, split.end, [Sense("split", "unrounded" if is_unrounded else "")], shares, is_clear)
