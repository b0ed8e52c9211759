"""Read an answer. A number beside a name may be that pattern's or the whole hand's, so it may have several readings."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import combinations, product
from operator import itemgetter
from typing import Literal, NamedTuple

from scorer.inputs.speech.folding import widened
from scorer.inputs.speech.lattice import FILLER, MOST_COUNTED, Covers, Span, Token
from scorer.inputs.speech.lexicon import Points, Term, Terminal, Who
from scorer.model.amounts import Amount, tidy
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS, Words
from scorer.notation.characters import check_length, check_readable, plain
from scorer.notation.spelling import in_readers_script
from scorer.notation.values import YES_OR_NO, fold
from scorer.notation.vocabulary import nearest
from scorer.rules.refusals import conflict, not_both
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts
from scorer.study.answer_words import AnswerLattice, Mention, answer_lexicon
from scorer.study.answers import INVALID, Answer, Named, rounds_up_to
from scorer.text.language import sentences, tr

_MOST_READINGS = 24
_Use = Literal["", "bare", "times", "worth", "share", "each"]  # of a number: beside a pattern, or in a payment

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


@lru_cache(maxsize=1024)
def read_answer(rules: RuleSet, text: str) -> Sequence[Answer]:
    """The likeliest reading first."""
    check_length(text)
    check_readable(text := widened(plain(text)).strip())
    # No amount has three decimals, so this may well be 5.200 for 5,200.
    if unclear := re.search(r"[0-9]+\.[0-9]{3}[0-9]*", text):
        raise HandError("syntax", tr("`{text}` is unclear. Write thousands as in 5200 or 5,200.", text=unclear[0]))
    lattice = AnswerLattice(text, answer_lexicon(rules))
    covers = Covers(lattice, "answer")
    readings: list[Answer] = []
    faults: list[HandError] = []
    for draft in _with_fewest_phrases(covers, lattice):
        for loosened, unit in product(draft.loosenings(), draft.units_left_out()):
            try:
                readings += [each for each in draft.readings(loosened, unit) if each not in readings]
            except HandError as fault:
                faults.append(fault)
        if len(readings) >= _MOST_READINGS:
            break
    if not readings:
        raise faults[0] if faults else _unknown(rules, text[covers.reached :] or text)
    return readings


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
    if is_yes and not (readings := [each for each in readings if not each.refusal and each.total != 0]):
        raise conflict(tr("The answer says both that the hand may win and that it may not."))
    return [replace(each, is_partial=True) for each in readings]


def _with_fewest_phrases(covers: Covers, lattice: AnswerLattice) -> Iterator["_Draft"]:
    found = [(cost - FILLER * sum(each.rule == "filler" for each in some), some) for cost, some in covers.cheapest()[0]]
    least = None
    for cost, phrases in sorted(found, key=itemgetter(0)):
        if least is not None and cost >= least + FILLER:
            return
        if (draft := _Draft(phrases, lattice)).is_sound:
            least = cost if least is None else least
            yield draft


def _unknown(rules: RuleSet, rest: str) -> HandError:
    word = re.split(r"(?<=.)[ ,、;+()]", rest)[0][:40]
    limits = [each.name for each in rules.words if each.role == "value" and not each.kind]
    names = [fold(each.names[1]) for each in rules.patterns.values()]
    hint = nearest(fold(word), [*rules.patterns, *names, *limits, INVALID], in_readers_script)
    message = tr("`{text}` is not an answer under {rules}.", text=word, rules=rules.name)
    return HandError("unknown-word", sentences(message, hint or tr(rules.teaching.how_to_answer)))


class _Figure(NamedTuple):
    number: Amount
    start: int
    end: int
    unit: str = ""  # such as `han`; for a share, who pays it
    use: _Use = ""
    owner: int | None = None  # the pattern's place in the list
    is_a_sum: bool = False  # written as `20+10+2`
    as_winner: str = ""  # in `dealer 12000` and `親 4000オール` it may be the winner who is named


class _Name(NamedTuple):
    mention: Mention
    start: int
    end: int


class _Draft:
    """The phrases of an answer, before each number has found its place. Each of `answer.lark` has its method."""

    def __init__(self, phrases: Sequence[Span], lattice: AnswerLattice) -> None:
        self._lattice, self._lexicon, self._rules = lattice, lattice.lexicon, lattice.lexicon.rules
        self._sure = Answer()  # what every reading says
        self._names: list[_Name] = []
        self._figures: list[_Figure] = []
        self._terms: list[Term] = []
        self._links = [each.first.start for each in phrases if each.rule == "filler"]
        self._links += [colon.start for each in phrases for colon in each.tokens("COLON")]
        self._is_itemised = any(phrase.tokens("worth") for phrase in phrases)
        self._says_points = any(phrase.tokens("POINT") for phrase in phrases)
        results = (each.first.start for each in phrases if each.rule in ("said", "split", "refusal"))
        self._last_result = max(results, default=0)  # other than a number
        self.is_sound = True
        for phrase in phrases:
            if phrase.rule != "filler":
                getattr(self, f"_{phrase.rule}")(phrase)

    def _add(self, token: Token, unit: str = "", use: _Use = "", owner: int | None = None, winner: str = "") -> None:
        number = tidy(token.value) if isinstance(token.value, Decimal) else 2  # `twice`
        is_a_sum = (token.start, token.end) in self._lattice.sums
        self._figures.append(_Figure(number, token.start, token.end, unit, use, owner, is_a_sum, winner))

    def _named(self, phrase: Span) -> None:
        (token,), last = phrase.tokens("NAME"), self._names[-1] if self._names else None
        name = _Name(phrase.one(Mention), token.start, token.end)
        before = last.mention.ids if last and last.end == name.start and name.mention.named[0].is_aside else ()
        if len(before) == 1 and (drawn := self._rules.slang.on_self_draw.get(before[0])):  # 门清自摸 is one fan
            self._names[-1] = name._replace(mention=Mention((Named((drawn,)),)))
        elif not (last and self._is_a_gloss(last, name)):
            self._names.append(name)
        if wait := self._rules.teaching.wait_names.get(self._lattice.text[name.start : name.end]):
            self._sure.waits.add(wait)
        self._sure.circumstances.update(phrase.values(str, "OPENNESS"))
        for number in phrase.tokens("SMALL", "TWICE"):
            use: _Use = (
                "worth" if number in phrase.tokens("worth") else "bare" if number in phrase.tokens("bare") else "times"
            )
            self._add(number, "".join(phrase.values(str, "WORTH")) if use == "worth" else "", use, len(self._names) - 1)

    def _is_a_gloss(self, first: _Name, second: _Name) -> bool:
        """As in `tanyao (all simples)`."""
        typed = self._lattice.typed
        is_respelt = typed[first.start : first.end].lower() != typed[second.start : second.end].lower()
        is_one = "(" in typed[first.end : second.start] or not self._repeats(first)
        return first.mention == second.mention and is_respelt and is_one

    def _repeats(self, name: _Name) -> bool:
        ids, patterns = name.mention.named[-1].ids, self._rules.patterns
        return len(ids) > 1 or any(
            id in self._rules.scoring.BONUS or (id in patterns and patterns[id].most > 1) for id in ids
        )

    def _absent(self, phrase: Span) -> None:
        mention, longer = phrase.one(Mention), self._lattice.at(phrase.first.start).get("NAME", ())
        self.is_sound &= all(each.end != phrase.end for each in longer)  # 无花 is a pattern itself
        self.is_sound &= not mention.terms and all(each.pung is None for each in mention.named)
        self._sure.named += [Named(each.ids or ("plain",), times=0) for each in mention.named if not each.is_aside]
        self._sure.circumstances.update("ron" for each in mention.named if each.is_aside)

    def _said(self, phrase: Span) -> None:
        self._terms += phrase.one(Mention).terms

    def _winner(self, phrase: Span) -> None:
        start = phrase.first.start
        for last in self._names[-1:]:  # in `round wind east`, East is not the winner
            is_next = self._lattice.after_gap(last.end)[0] == start and "NAME" in self._lattice.at(start)
            self.is_sound &= not (is_next and any("wind" in id for id in last.mention.ids))
        self._sure.circumstances.add(_seat_word(phrase.one(Who)))

    def _stated(self, phrase: Span) -> None:
        if phrase.first.kind == "UNIT" and self._figures and not phrase.tokens("COLON"):
            last = self._figures[-1]  # `8 fan 32` is not 8 points and 32 fan
            self.is_sound &= bool(last.unit or self._lattice.typed[last.end : phrase.first.start].strip())
        self._add(phrase.tokens("NUMBER", "SMALL")[0], phrase.one(str))

    def _extra(self, phrase: Span) -> None:
        if self._is_itemised:
            self._sure.extras.append((phrase.one(str, "EXTRA"), tidy(phrase.one(Decimal))))
        else:  # 莊家4台 is the whole hand's
            self._add(phrase.tokens("SMALL")[0], phrase.one(str, "WORTH"))

    def _factor(self, phrase: Span) -> None:
        self._sure.factors.append(tidy(phrase.one(Decimal)))

    def _fu_part(self, phrase: Span) -> None:
        part, fu = phrase.one(str, "FU_FOR", "FU_BASE"), next(map(tidy, phrase.values(Decimal)), None)
        self.is_sound &= all(unit == "fu" for unit in phrase.values(str, "UNIT"))
        self.is_sound &= fu is not None or part.endswith(("wait", "ron"))  # 宝牌三暗刻 has no part
        self._sure.fu_parts.append((part, fu))

    def _amount(self, phrase: Span) -> None:
        self._add(phrase.tokens("NUMBER")[0])

    def _split(self, phrase: Span) -> None:
        shares = [tidy(each) for each in phrase.values(Decimal) or phrase.one(Points).shares]
        less, more = min(shares), max(shares)
        # `4/20` is han and fu. Of two shares in hundreds, as in `10/20`, one is at most twice the other.
        has_fu = len(shares) == 2 and 20 <= more < MOST_COUNTED and not more % 5 and more > 2 * less
        if has_fu and "fu" in self._lexicon.units:
            place = phrase.first.start, phrase.end
            self._figures += _Figure(less, *place, self._lexicon.unit), _Figure(more, *place, "fu")
        else:
            in_hundreds = more < MOST_COUNTED and self._rules.vocabulary.knows("points:")  # 13-26
            self._sure.splits.append([each * 100 for each in shares] if in_hundreds else shares)

    def _share(self, phrase: Span) -> None:
        (number,), is_unsure = phrase.tokens("NUMBER"), phrase.tokens("WHO") and not phrase.tokens("PAYS", "FROM")
        for who in [each.value for each in phrase.tokens("payer")] or [""]:
            payer = str(who) if not isinstance(who, Who) else "non-dealer" if who.seat is None else f"seat{who.seat}"
            winner = _seat_word(who) if is_unsure and isinstance(who, Who) else ""
            self._add(number, payer, "each" if phrase.tokens("ALL", "EACH") else "share", winner=winner)

    def _basic(self, phrase: Span) -> None:
        self._sure.working.append(tidy(phrase.one(Decimal)))

    def _refusal(self, phrase: Span) -> None:
        self._sure.refusals.update(phrase.values(str, "REFUSAL") or ["below-minimum"])

    def _has_link(self, kind: Terminal, start: int, end: int | None = None) -> bool:
        places = (place for place in self._links if start <= place < (end or len(self._lattice.typed)))
        return any(kind in self._lattice.at(place) for place in places)

    def _is_counted(self, figure: _Figure) -> bool:
        """Whether it may be the 2 of `dora 2`."""
        return figure.use == "times" or (figure.use == "bare" and self._repeats(self._names[figure.owner or 0]))

    def _is_at_an_end(self, figure: _Figure) -> bool:
        return not self._names[0].start < figure.start < self._names[-1].start

    def _may_stay(self, figure: _Figure) -> bool:
        """In `riichi pinfu 1han` the han are the hand's. They are a pattern's own only in an itemised list."""
        has_like = any(each.owner not in (None, figure.owner) and each.use == figure.use for each in self._figures)
        has_free = any(each.owner is None for each in self._figures)
        if has_like or self._is_counted(figure) or not self._is_at_an_end(figure):
            return True
        if figure.use == "bare":
            return len(self._names) == 1 or has_free
        is_set_off = self._lattice.typed[: figure.start].endswith("(") or self._has_link("TOTAL", figure.end)
        return not figure.unit or (is_set_off and (has_free or any(map(self._is_value, self._terms))))

    def _is_value(self, term: Term) -> bool:
        return self._rules.vocabulary.say(str(term))[0].word.role == "value"

    def loosenings(self) -> Iterator[tuple[_Figure, ...]]:
        """The numbers beside a name, or a seat, that are the whole hand's instead."""
        owned = [each for each in self._figures if each.use in ("bare", "worth")]
        last_worth = [each for each in owned if each.use == "worth"][-1:]
        shares = [each for each in self._figures if each.use in ("share", "each")]
        loose = [each for each in owned if self._is_at_an_end(each) or each in last_worth]
        forced = tuple(each for each in loose if not self._may_stay(each))
        unsure = [each for each in loose if each not in forced]
        unsure += [each for each in shares if each.as_winner and len(shares) == 1]
        return (forced + some for size in range(len(unsure) + 1) for some in combinations(unsure, size))

    def units_left_out(self) -> list[str]:
        """`8+2+2+1=13` may add up fan, and so may `riichi + pinfu = 2`."""
        if any(each.is_a_sum for each in self._figures):
            return ["", *self._lexicon.units]
        adds_up = sum(each.owner is not None and not self._is_counted(each) for each in self._figures) > 1
        adds_up |= any(self._has_link("TOTAL", last.end) for last in self._names[-1:])
        adds_up |= self._says_points and self._rules.teaching.calls_fan_points
        adds_up |= self._sure.refusal  # only 6 points, so no win
        return ["", self._lexicon.unit] if adds_up and self._lexicon.unit in self._lexicon.units else [""]

    def readings(self, loosened: Sequence[_Figure], unit: str) -> list[Answer]:
        answer, terms = deepcopy(self._sure), list(self._terms)
        free: list[_Figure] = []
        for figure in self._figures:
            if figure in loosened and figure.as_winner:
                answer.circumstances.add(figure.as_winner)
                figure = figure._replace(unit="", use="each" if figure.use == "each" else "")
            elif figure in loosened:
                figure = figure._replace(use="", owner=None)
            if figure.owner is None:
                self._work_towards(figure, free, answer.working)
        if free and free[-1].is_a_sum and not (free[-1].unit or unit) and free[-1].start < self._last_result:
            answer.working.append(free.pop().number)  # 40×2^6=2560, so mangan
        answer.shares = [(each.unit, each.number) for each in free if each.use]
        amounts = [each.number for each in free if not each.use and not each.unit]
        terms += [Term(unit, str(amounts.pop(0)))] if unit and amounts and amounts[0] < MOST_COUNTED else []
        terms += [Term(each.unit, str(each.number + self._added(each))) for each in free if each.unit and not each.use]
        for place, name in enumerate(self._names):
            own = {each.use: each.number for each in self._figures if each.owner == place and each not in loosened}
            has_numbers = bool(free or answer.splits) or any(map(self._is_value, terms))
            answer.named += _with_figures(name.mention, own, has_numbers)
            terms += [*name.mention.terms, *(Term("tsumo") for each in name.mention.named if each.is_aside)]
        answer.circumstances.update(str(term) for term in terms if not self._is_value(term))
        values = (said for term in filter(self._is_value, terms) for said in self._rules.vocabulary.say(str(term)))
        answer.stated = agreed_facts(Words(values))
        return [_checked(self._rules, each) for each in _with_amounts(answer, amounts)]

    def _work_towards(self, figure: _Figure, kept: list[_Figure], working: list[Amount]) -> None:
        """The figure before it may have been only on the way there, as 32 is in `20+10+2=32 → 40fu`."""
        if kept and not (last := kept[-1]).use:
            between = self._lattice.typed[last.end : figure.start]
            leads_on = self._has_link("TOTAL", last.end, figure.start) or self._has_link(
                "ROUNDS", last.end, figure.start
            )
            is_alike = bool(figure.use) or last.unit == figure.unit or not (last.unit and figure.unit)
            if last.is_a_sum and is_alike and last.number == figure.number:
                figure = figure._replace(is_a_sum=not (figure.unit or figure.use))
                kept.pop()
            elif is_alike and leads_on and rounds_up_to(last.number, figure.number):
                figure = figure._replace(unit=figure.unit or last.unit)
                working.append(kept.pop().number)
            elif is_alike and "(" in between and rounds_up_to(figure.number, last.number):
                working.append(figure.number)
                return
            elif last.unit == figure.unit and last.number > figure.number and self._has_link("CAP", last.end):
                working.append(kept.pop().number)
            elif last.is_a_sum and not last.unit:
                if between.strip(" ()") == "=" and not figure.is_a_sum:
                    raise conflict(tr("A sum comes to {sum}, not {result}.", sum=last.number, result=figure.number))
                working.append(kept.pop().number)
        kept.append(figure)

    def _added(self, figure: _Figure) -> Amount:
        """The flowers of `22番+2花`."""
        is_bonus = all(not self._rules.scoring.BONUS.isdisjoint(name.mention.ids[:1]) for name in self._names)
        counts = filter(self._is_counted, self._figures) if is_bonus and figure.unit == self._lexicon.unit else ()
        return sum(each.number for each in counts if self._has_link("PLUS", figure.end, each.start))


def _seat_word(who: Who) -> str:
    return "non-dealer" if who.seat is None else f"seat:{SEAT_LETTERS[who.seat]}"


def _with_figures(mention: Mention, own: dict[_Use, Amount], has_numbers: bool) -> list[Named]:
    # Listing 自摸 beside 不求人 is a slip. If there are numbers too, they show whether it was counted.
    is_counted = own or (mention.is_listed and not has_numbers)
    found = [each._replace(is_aside=False) if is_counted else each for each in mention.named]
    if own:
        if len(found) > 1:  # the number in `double east 2han` is for them all
            found.append(Named(tuple(dict.fromkeys(mention.ids))))
        last = found.pop()
        found.append(last._replace(times=own.get("times", last.times), worth=own.get("worth"), bare=own.get("bare")))
    return found


def _checked(rules: RuleSet, answer: Answer) -> Answer:
    if answer.refusals and (answer.total or answer.splits or answer.shares):
        raise conflict(tr("A hand that cannot win is paid nothing. Give either `invalid` or the points."))
    for one, other in combinations(answer.named, 2):
        counts = [each.bare if each.times is None else each.times for each in (one, other)]
        is_bonus = one.ids == other.ids and not rules.scoring.BONUS.isdisjoint(one.ids)
        if is_bonus and None not in counts and counts[0] != counts[1]:
            raise not_both(*(f"{one.ids[0]} {count}" for count in counts))
    if not (answer.stated or answer.gives_points or answer.refusals or any(n.times != 0 for n in answer.named)):
        raise HandError("missing", tr(rules.teaching.how_to_answer))
    return answer


def _with_amounts(answer: Answer, amounts: list[Amount]) -> Iterator[Answer]:
    """Several bare numbers are shares, as in `1300, 2600`, perhaps with their total."""
    if len(set(amounts)) < 2:
        yield replace(answer, total=amounts[0] if amounts else None)
    if len(amounts) > 2 or len(set(amounts)) > 1:
        yield replace(answer, splits=[*answer.splits, amounts])
    if len(amounts) > 2:
        *shares, total = sorted(amounts)
        yield replace(answer, total=total, splits=[*answer.splits, shares])
