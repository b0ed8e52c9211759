"""Check each claim of an answer against a scored hand. `paying.py` has those of the payments."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from decimal import Decimal
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from scorer.model.amounts import Amount, shown
from scorer.model.errors import REFUSALS, HandError
from scorer.model.hand import DEALER, SEAT_LETTERS, Words
from scorer.model.phrases import Phrase
from scorer.model.tiles import EAST
from scorer.rules.base import Value
from scorer.rules.needs import View
from scorer.rules.patterns import Hit, pattern_names
from scorer.scoring.checks import agreed_facts
from scorer.scoring.evaluate import FallsShort, Scored
from scorer.study.answers import INVALID, Answer, Assertion, Ids, Named, Sense, rounds_up_to
from scorer.study.paying import Numbers, Paying, sums
from scorer.text.display import WAIT_NAMES, seat_name
from scorer.text.language import listed, local_name, phrase, tr

_SHAPES = frozenset(("base", "ron", "tsumo", "wait", "pair", "pung", "kong", "chow"))
_EITHER = ({"open", "concealed"}, {"simples", "terminals"})
# Where one of these is in doubt beside the right result, it is all but always small talk or tiles.
_TALK = ("absent", "no-limit", "how", "winner", "payer", "player", "split")
_MOST_DOUBLINGS = 40
_FEW = range(7)  # players, sticks, sets and the like may be counted anywhere


class FalseStep(NamedTuple):
    claim: Assertion
    why: Phrase
    is_sure: bool = True  # or else the step may have been misread


def faults(answer: Answer, outcome: Scored | HandError, also: str = "", is_tied: bool = False) -> Iterator[FalseStep]:
    """The claims that are not so, in the order written. `also` is a second refusal's code."""
    if isinstance(outcome, Scored):
        truth = _Truth(answer, outcome, is_tied)
        yield from (found := [*truth.faults(answer.claims)])
        if not answer.refusal and all(each.is_sure for each in found):  # or else its name may be what was misread
            yield from truth.left_out()
        return
    why = phrase("The hand cannot win: {reason}.", reason=Phrase(tr, REFUSALS[outcome.code]))
    for claim in answer.claims:
        if claim.kind == "refusal":
            if claim.senses[0].subject not in (INVALID, outcome.code, also):
                yield FalseStep(claim, why)
        elif not answer.refusal and (claim in answer.payments or claim is answer.claims[-1]):
            yield FalseStep(claim, why)
        elif isinstance(outcome, FallsShort) and claim not in answer.payments:  # `6fan invalid` says how far short
            yield from _Truth(answer, outcome.attempt, is_tied).faults([claim])


def leaves_out_a_payer(answer: Answer, scored: Scored) -> bool:
    """Whether it says what some pay, but neither what all do nor the total."""
    paying, shares = Paying(answer, scored), answer.senses("share", "each", "stage")
    return answer.gives("total") and not paying.is_told and any(paying.is_so(s, claim.numbers) for s, claim in shares)


def listed_ids(answer: Answer, value: Value) -> set[str]:
    """The patterns that a list names. A word for several names those that the hand has."""
    held, found = {hit.pattern.id for hit in value.hits}, set[str]()
    for named in answer.named if answer.is_a_list else ():
        ids = _ids_of(named, value)
        found.update(held.intersection(ids) or ids[: not named.is_aside])
    return found


def _worth(hits: Iterable[Hit]) -> int:
    return sum(hit.value for hit in hits)


def _is_for(item: Hit, tags: set[str]) -> bool:
    """`open pung`, `terminals` and `concealed pung simples` may each be said of a pung."""
    own = set(item.pattern.id.replace("closed-ron", "concealed-ron").split("-"))
    if (shapes := tags & _SHAPES) and shapes.isdisjoint(own):
        return False
    return own.isdisjoint(("pung", "kong")) or all(len(tags & pair) != 1 or tags & pair <= own for pair in _EITHER)


def _with_pungs(view: View, kinds: int) -> View:
    fewer = copy(view)
    fewer.pungs = [pung for pung in view.pungs if pung.mask & kinds]
    fewer.pung_kinds &= kinds
    return fewer


def _ids_of(named: Named, value: Value) -> Ids:
    """For a pung, the patterns that hold with it alone, and not without it."""
    if named.pung is None:
        return named.ids
    if not value.view.reading:
        return tuple({hit.pattern.id: None for hit in value.hits if hit.pattern.most > 1})
    alone, none = _with_pungs(value.view, 1 << named.pung), _with_pungs(value.view, 0)
    found = [hit.pattern.id for hit in value.hits if hit.pattern.holds(alone) and not hit.pattern.holds(none)]
    set_aside = [hit.pattern.id for hit in value.hits if hit.pattern.id == "kita" and named.pung == EAST + 3]  # 北2
    return tuple(dict.fromkeys(found or set_aside))


class _Truth:
    """What is so of one hand."""

    def __init__(self, answer: Answer, scored: Scored, is_tied: bool) -> None:
        self._answer, self._scored, self._rules, self._is_tied = answer, scored, scored.rules, is_tied
        self._value, self._paying = scored.value, Paying(answer, scored)
        self._items = [each for each in scored.value.fu_items if each.pattern.id not in ("rounding", "open-minimum")]
        self._raw_fu = sum(each.value for each in self._items)
        self._raw_fan = sum(hit.value for hit in scored.value.hits)

    def faults(self, claims: Iterable[Assertion]) -> Iterator[FalseStep]:
        for claim in filterfalse(self._holds, claims):
            is_sure = not self._has_the_result or self._is_unmistakable(claim)
            is_talk = claim.kind in _TALK or (claim.kind == "step" and not claim.is_clear)
            if is_sure or not is_talk:
                yield FalseStep(claim, Phrase(self._why_not, claim), is_sure)

    def _is_unmistakable(self, claim: Assertion) -> bool:
        """Beside the right result, a step that seems false is as often misread. A real slip leaves other traces."""
        answer, value, sense, numbers = self._answer, self._value, claim.senses[0], claim.numbers
        is_loose = (claim.is_in_a_sentence or self._paying.may_be_covered(sense)) and not answer.denies_cover
        if not claim.is_clear or (is_loose and claim.kind != "pattern" and any(map(self._is_a_step, numbers))):
            return False
        is_valued = (value.fan or self._scored.points) in answer.numbers
        # Nobody believes two values at once, though they may hedge with two.
        alike = (each for each in answer.claims if each.numbers and each.senses[0] == sense)
        is_restated = len(answer.claims) > 2 and any(map(self._holds, alike))
        match claim.kind:
            case "step":  # a slip of the pen comes near the truth
                steps = (*self._paying.on_the_way, self._raw_fan)
                return numbers[0] > 10 and any(abs(Decimal(each - numbers[0])) * 10 <= each for each in steps)
            case "pattern":  # one that is counted changes the value, or takes the place of another
                return not (is_valued and (is_loose or self._is_dropped(sense.named))) or bool(self._missed)
            case "absent" | "no-limit":
                return not is_valued
            case "fan":
                is_given_later = any(value.fan in each.numbers for each in answer.claims[answer.claims.index(claim) :])
                return not (is_restated or (is_given_later and len(answer.claims) > 2) or numbers[0] >= 100)
            case "worth":  # where patterns multiply, it may be the payment so far: 夹4→摸宝8
                is_paid = value.fan is None and sense.subject != "fan" and numbers[0] in self._paying.on_the_way
                return not (is_restated or (is_paid and numbers[0] > 2))
            case "total":
                return not is_restated and numbers[0] not in (1, 2)
        return True

    @cached_property
    def _missed(self) -> list[Hit]:
        named = {id for each in self._answer.named for id in _ids_of(each, self._value)} | self._rules.scoring.BONUS
        return [hit for hit in self._value.hits if hit.pattern.id not in named and hit.value]

    def left_out(self) -> Iterator[FalseStep]:
        """A list of patterns may leave out dora and flowers. Beside a right result it need not name every one."""
        answer, fan = self._answer, self._value.fan
        if not (answer.named and answer.is_a_list and answer.claims and self._missed):
            return
        counts_doublings = fan is None and answer.gives("fan")  # and so is no sum of the list
        is_sure = (answer.must_be_whole and not counts_doublings) or not self._has_the_result
        worths = [claim.numbers[0] for sense, claim in answer.senses("worth") if sense.subject == "fan"]
        is_alone = len(answer.named) == 1  # `chanta is 2 han`, of which one is a wind's
        if is_sure or (worths and fan not in answer.numbers) or (is_alone and fan in worths):
            last = next((claim for claim in reversed(answer.claims) if claim.senses[0].named), answer.claims[-1])
            why = phrase("You missed {what}.", what=Phrase(pattern_names, self._missed))
            yield FalseStep(last._replace(senses=[Sense("omission")]), why, is_sure)

    @cached_property
    def _has_the_result(self) -> bool:
        """The points, or the hand's value where it stops at that."""
        told = [*self._answer.senses("fan", "fu", "limit", "value", "total", "split")]
        told = [each for each in told if not self._is_one_share(each[1])]  # 20 fan, and the discarder pays 28
        ends_well = any(self._is_so(sense, claim.numbers) for sense, claim in told if claim is told[-1][1])
        return self._paying.is_told or (ends_well and all(map(self._holds, self._answer.payments)))

    def _is_one_share(self, claim: Assertion) -> bool:
        return Sense("paid") in claim.senses and claim.numbers[0] in self._paying.shares - self._paying.totals

    def _holds(self, claim: Assertion) -> bool:
        return any(self._is_so(sense, claim.numbers) for sense in claim.senses)

    def _is_so(self, sense: Sense, numbers: Numbers) -> bool:
        value, paying, number = self._value, self._paying, numbers[0] if numbers else 0
        if sense.named:  # nothing can be said against a name, where the problem gives only a value
            return not (value.hits or value.view.reading or value.fan is None) or self._is_so_of_name(sense, number)
        match sense.kind:
            case "refusal" | "sum" | "rounding":  # only a sum that does not work out is made a claim
                return False
            case "limit" | "no-limit":
                return self._is_stated(sense.subject) == (sense.kind == "limit")
            case "wait":
                wait = "pair" if value.view.wait == "single" else value.view.wait
                return not value.view.reading or wait in (sense.subject, None)
            case "how":
                return self._is_how(sense.subject)
            case "fan":
                return self._is_fan(number)
            case "fan-part":
                return number in self._fan_parts or (value.fan is None and number in _FEW)
            case "payers-fan":  # what a payer adds, alone or with the hand's
                extras = self._rules.teaching.extras
                own = {1, *sums(extra(value) for extra in extras)} if extras else {1, 2}
                return not own.isdisjoint((number, number - (value.fan or self._raw_fan))) or self._is_fan(number)
            case "fu":
                return self._is_fu(number)
            case "fu-part":
                return not self._items or number in self._fu_parts
            case "fu-item":
                return self._is_fu_item(set(sense.subject.split()), number)
            case "fu-sum":  # it comes to the rounded fu only if its last number is what they are rounded by
                is_whole = numbers[1] - self._raw_fu in (0, number)
                return not self._items or (is_whole if numbers[1] == value.fu else numbers[1] in self._fu_parts)
            case "value":
                return self._is_value(number)
            case "step":
                return self._is_a_step(number) or (not sense.subject and number in _FEW)
            case "base-points":  # or what they would be without the limit
                return number == value.base or (
                    bool(value.limit) and number in paying.on_the_way and number not in paying.shares
                )
            case "recap":  # once the payment is given, the answer may end on how it was reached
                return paying.is_told and (self._is_a_step(number) or number in _FEW) and number < self._scored.points
            case "listed":
                return paying.is_told and (number in paying.shares or self._is_value(number))
            case "factor":
                products = {each * number for each in (*self._answer.numbers, *paying.on_the_way)}
                return (
                    numbers[1] in products
                    or number * numbers[1] in self._answer.numbers
                    or any(rounds_up_to(each, numbers[1]) for each in products if value.fu)
                )
        return paying.is_so(sense, numbers)

    def _why_not(self, claim: Assertion) -> str:
        sense, value, win, numbers = claim.senses[0], self._value, self._scored.win, [*map(shown, claim.numbers)]
        match sense.kind:
            case "sum":
                return tr("A sum comes to {sum}, not {result}.", sum=numbers[0], result=numbers[1])
            case "rounding":
                return tr("{exact} does not round up to {rounded}.", exact=numbers[0], rounded=numbers[1])
            case "refusal":
                return tr("The hand may win.")
            case "wait":
                true, said = (tr(WAIT_NAMES[each]) for each in (value.view.wait or "single", sense.subject))
                return tr("The hand wins with {wait}, not {said}.", wait=true, said=said)
            case "how" | "winner" if win.discarder is not None:
                winner, loser = seat_name(win.seat), seat_name(win.discarder)
                return tr("{winner} wins on {loser}'s discard", winner=winner, loser=loser)
            case "how" | "winner":
                return tr("{winner} wins by self-draw", winner=seat_name(win.seat))
            case "step" | "factor" | "base-points":
                return tr("Right working never comes to {number}.", number=" ÷ ".join(reversed(numbers)))
            case "fu" | "fu-part" | "fu-item" | "fu-sum" if self._items:
                items = listed(f"{local_name(each.pattern.names)} {each.value}" for each in value.fu_items)
                return tr("The fu are {fu}: {items}.", fu=value.fu, items=items)
        if held := self._held(sense.named):
            return tr("Here {what} is worth {value}.", what=pattern_names(held), value=_worth(held))
        if sense.named:
            return tr("This hand does not score that.")
        if value.fan is None or sense.kind in ("share", "each", "split", "total", "payer", "alone"):
            return str(self._paying)
        return tr("The hand is worth {value}.", value=self._rules.wording.worth(value))

    def _is_stated(self, word: str) -> bool:
        with suppress(HandError):
            stated = agreed_facts(Words(self._rules.vocabulary.say(word)))
            return self._rules.teaching.is_stated_rightly(stated, self._value, len(self._answer.claims) == 1)
        return False

    def _is_how(self, word: str) -> bool:
        """Of a word such as `ron`, `dealer` or `open`."""
        win = self._scored.win
        true = ["tsumo" if win.discarder is None else "ron", "dealer" if win.seat == DEALER else "non-dealer"]
        true += [f"seat:{SEAT_LETTERS[win.seat]}", f"round:{SEAT_LETTERS[win.round]}"]
        true += ["menzen" if win.closed else "open", *(() if win.tiles else ("open",))]  # a stated value may be either
        facts = dict(win.facts.items())
        return word in true or all(facts.get(key) == value for key, value in self._rules.vocabulary.say(word)[0].facts)

    def _held(self, named: Iterable[Named]) -> list[Hit]:
        ids = {id for each in named for id in _ids_of(each, self._value)}
        return [hit for hit in self._value.hits if hit.pattern.id in ids]

    def _is_dropped(self, named: Iterable[Named]) -> bool:
        return any(dropped.hit.pattern.id in each.ids for dropped in self._value.dropped for each in named)

    def _is_in_play(self, pung: int | None) -> bool:
        """Whether the honour is the wild, or part of a pattern, as each of two dragon pungs is."""
        if pung is None or self._value.fu or not self._value.view.reading:
            return False
        without, patterns = _with_pungs(self._value.view, ~(1 << pung)), (hit.pattern for hit in self._value.hits)
        return pung == self._scored.win.wild or not all(each.holds(without) for each in patterns)

    def _once(self, hit: Hit) -> int:
        """What it is worth each time."""
        return hit.pattern.value if hit.pattern.most > 1 or hit.pattern.id in self._rules.scoring.BONUS else hit.value

    def _is_so_of_name(self, sense: Sense, number: Amount) -> bool:
        value, named, held = self._value, sense.named, self._held(sense.named)
        # A word for several patterns leaves out those named apart. `dora 3` may or may not count the red five.
        ids = {id for each in named for id in each.ids}
        apart = {id for each in self._answer.named if {*each.ids} < ids and each not in named for id in each.ids}
        is_a_bonus = len(named) == 1 and bool(ids) and self._rules.scoring.BONUS.issuperset(ids)
        narrow = [hit for hit in held if hit.pattern.id == named[0].ids[0]] if is_a_bonus else held
        meanings = narrow, [hit for hit in held if hit.pattern.id not in apart]
        counts = {sum(hit.value // (self._once(hit) or 1) or 1 for hit in hits) for hits in meanings}
        match sense.kind:
            case "pattern" if self._is_tied and len(ids) == 1 and not is_a_bonus and 1 not in counts:
                # A lone 老少副 must not pass for two, in place of a fan missed.
                is_numbered = any(each.named == named for each, _ in self._answer.senses("worth", "times"))
                return bool(held) and (is_numbered or self._answer.named.count(named[0]) > 1)
            case "pattern":
                is_implied = (bool(sense.subject) and self._is_dropped(named)) or self._is_in_play(named[0].pung)
                return bool(held) or is_implied or named == (Named(()),)  # which is a plain win
            case "absent":
                return not _worth(narrow)
            case "once":
                if_closed = (hit.pattern.value for hit in held if self._answer.numbers & {hit.value, value.fan})
                return bool(number) and number in (*sums(map(self._once, held)), *if_closed)
            case "times":  # where patterns multiply, 爆头×2 says by how much
                is_doubling = value.fan is not None and value.base == 2**value.fan
                return number in (*counts, _worth(held) if value.fan is None else is_doubling and 2 ** _worth(held))
            case "running":
                joined = Named(tuple(each.by.id for each in value.dropped if each.hit.pattern.id in ids))  # 门清, 自摸
                are_held = all(self._held([each]) for each in named if each.pung)
                return are_held and number in (_worth(held), _worth(self._held([*named, joined])))
            case "price" if number > 2 and self._rules.teaching.extras and number == 2 ** _worth(held):
                return True  # 七对8分, before any payer's own doublings
            case "price" if value.fan is not None:
                return number in (*self._paying.shares, *self._paying.totals) or number == value.base > value.fan
            case "price":
                return number in (self._scored.points, _worth(held) * self._paying.stake)
        is_a_count = not sense.subject and any(hit.pattern.most > 1 or self._once(hit) != hit.value for hit in held)
        for_one_pung = sum({hit.pattern.id: self._once(hit) for hit in held}.values())  # of two that score alike
        is_one_of_two = named[0].pung is not None and number == for_one_pung
        if (
            sense.subject == "fan"
            and number == 1
            and any(hit.pattern.id in self._rules.scoring.MULTIPLIERS for hit in held)
        ):
            return _worth(held) == 2  # one doubling
        return number in {*map(_worth, meanings)} or (is_a_count and number in counts) or is_one_of_two

    @cached_property
    def _fan_parts(self) -> set[Amount]:
        value = self._value
        parts = [1 for extra in self._rules.teaching.extras for _ in range(extra(value))]
        parts += [self._once(hit) for hit in value.hits if hit.value for _ in range(hit.value // self._once(hit))]
        if not value.hits:
            return {*range((value.fan or 0) + sum(parts) + 1)}
        return sums(parts) | {value.fan or 0, *(hit.pattern.value for hit in value.hits)}  # as if it were closed

    def _is_fan(self, number: Amount) -> bool:
        value = self._value
        if value.fan is None:  # where the rules count no fan, players count doublings
            shares = (Decimal(each.amount) / self._paying.stake for each in self._scored.transfers)
            is_a_power = 2 ** min(number, _MOST_DOUBLINGS) in (value.base, *shares)
            return is_a_power or number in (self._raw_fan, value.base, len(value.hits))
        is_raw = number == self._raw_fan and bool(value.hits) and (not value.fu or self._paying.is_told)
        return is_raw or self._is_stated(f"{number}{self._rules.wording.unit.lower()}")

    @cached_property
    def _fu_parts(self) -> set[Amount]:
        rounding = [each.value for each in self._value.fu_items[-1:]]
        return {*sums(each.value for each in self._items), self._value.fu or 0, *rounding}

    def _is_raw_fu(self, number: Amount) -> bool:
        return number == self._raw_fu if self._items else rounds_up_to(number, self._value.fu or 0)

    def _is_fu(self, number: Amount) -> bool:
        """It may be given before it is rounded, if the answer goes on from there."""
        fu = self._value.fu
        is_raw = self._is_raw_fu(number) and (fu in self._answer.numbers or (self._paying.is_told and number % 10 > 0))
        return is_raw or number == fu or (fu is None and self._is_stated(f"{number}fu"))

    def _is_fu_item(self, tags: set[str], number: Amount) -> bool:
        wait = self._value.view.wait
        if "ron" in tags and wait == "pung" and number < 10:  # the pung that the ron made
            tags.update(("open", "pung"))
        items = (each for each in self._value.fu_items if (each.pattern.id == "rounding") == ("rounding" in tags))
        values = [each.value for each in items if _is_for(each, tags)]
        if number == 0:
            is_the_wait = "pair" in tags and len(values) == 1 and wait == "pair"
            return not values or "chow" in tags or tags.isdisjoint(_SHAPES) or is_the_wait
        return not self._items or not sums(values).isdisjoint((number, number - 20))

    def _is_value(self, number: Amount) -> bool:
        """The fan or the fu, with no unit."""
        value = self._value
        is_fan = number in (self._raw_fan, value.base if value.fan is None else value.fan)
        return bool(number) and (is_fan or (bool(value.fu) and self._is_fu(number)))

    def _is_a_step(self, number: Amount) -> bool:
        """Whether any sound working may pass through it."""
        uncapped = 2 ** min(self._raw_fan, _MOST_DOUBLINGS)
        is_counted = number in (uncapped, *self._paying.stated, *self._fan_parts, *self._fu_parts)
        return is_counted or self._is_raw_fu(number) or number in self._paying.on_the_way
