"""Check each claim of an answer against a scored hand."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from scorer.model.amounts import Amount, shown, tidy
from scorer.model.errors import REFUSALS, HandError
from scorer.model.hand import DEALER, SEAT_LETTERS, Words
from scorer.model.payments import LIABILITY
from scorer.model.phrases import Phrase, later
from scorer.rules.options import STAKE
from scorer.rules.patterns import Hit, pattern_names
from scorer.scoring.checks import agreed_facts
from scorer.scoring.evaluate import FallsShort, Scored
from scorer.study.answers import INVALID, PAYMENTS, Answer, Assertion, named_ids, rounds_up_to, same_patterns
from scorer.study.solutions import paid_by_payer
from scorer.text.display import seat_name
from scorer.text.language import listed, local_name, phrase, tr, with_detail

_WAITS = {
    "two-sided": later("a two-sided wait"),
    "closed": later("a closed wait"),
    "edge": later("an edge wait"),
    "pair": later("a pair wait"),
    "pung": later("a wait on two pairs"),
    "single": later("a single tile"),
}
_SHAPES = frozenset(("base", "ron", "tsumo", "wait", "pair", "pung", "kong", "chow"))
_EITHER = ({"open", "concealed"}, {"simples", "terminals"})
_MOST_SUMS = 4096
Why = Phrase | None  # a claim is false
Paid = Mapping[int | None, Amount]


class FalseStep(NamedTuple):
    claim: Assertion
    why: Phrase
    is_sure: bool = True  # or else the step may have been misread


def _sums(parts: Iterable[Amount]) -> set[Amount]:
    found: set[Amount] = {0}
    for part in parts:
        found |= {each + part for each in found} if len(found) < _MOST_SUMS else set()
    return found


def _is_for(item: Hit, tags: set[str]) -> bool:
    """`open pung`, `terminals` and `concealed pung simples` may each be said of a pung."""
    own = set(item.pattern.id.replace("closed-ron", "concealed-ron").split("-"))
    if (shapes := tags & _SHAPES) and shapes.isdisjoint(own):
        return False
    return own.isdisjoint(("pung", "kong")) or all(len(tags & pair) != 1 or tags & pair <= own for pair in _EITHER)


def faults(answer: Answer, outcome: Scored | HandError, also: str = "") -> Iterator[FalseStep]:
    """The claims that are not so, in the order written. `also` is a second refusal's code."""
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    truth = _Truth(answer, scored) if isinstance(scored, Scored) else None
    for claim in answer.claims:
        is_nothing = claim.kind == "amount" and claim.numbers[0] == 0
        if not isinstance(outcome, HandError):
            assert truth
            yield from truth.faults(claim)
        elif claim.kind == "refusal" or is_nothing:
            if not is_nothing and claim.subject not in (INVALID, outcome.code, also):
                yield FalseStep(claim, Phrase(_cannot_win, outcome))
        elif not answer.refusal and (claim.kind in PAYMENTS or (claim is answer.claims[-1])):
            yield FalseStep(claim, Phrase(_cannot_win, outcome))
        elif truth:  # `6fan invalid` says how far short the hand fell
            yield from truth.faults(claim)


def doubts(answer: Answer, outcome: Scored | HandError) -> list[FalseStep]:
    """Where every claim holds, a number that was passed over may still be false: 混老头3番…共5番."""
    if not (isinstance(outcome, Scored) and answer.passed_over):
        return []
    truth = _Truth(answer, outcome)
    return [FalseStep(each, why, each.is_clear) for each in answer.passed_over if (why := truth.why_not(each))]


def leaves_out_a_payer(answer: Answer, scored: Scored) -> bool:
    """Whether it says what some pay, but neither what all do nor the total."""
    says_who = any(each.kind == "share" and (each.numbers or each.parts) for each in answer.claims)
    return says_who and not _Truth(answer, scored).has_the_points


def _cannot_win(refusal: HandError) -> str:
    return tr("The hand cannot win: {reason}.", reason=tr(REFUSALS[refusal.code]))


class _Truth:
    def __init__(self, answer: Answer, scored: Scored) -> None:
        self._answer, self._scored, self._rules = answer, scored, scored.rules
        self._value, self._win = scored.value, scored.win
        self._items = [each for each in self._value.fu_items if each.pattern.id not in ("rounding", "open-minimum")]
        self._raw_fu = sum(each.value for each in self._items)
        options = self._rules.scoring.options
        self._stake = options[STAKE] if STAKE in options else 1  # noqa: SIM401  (`Options` has no `get`)
        self._raw_fan = sum(hit.value for hit in self._value.hits)

    def why_not(self, claim: Assertion) -> Why:
        check: Callable[[Assertion], Why] = getattr(self, "_" + claim.kind.replace("-", "_"))
        return check(claim)

    def faults(self, claim: Assertion) -> Iterator[FalseStep]:
        if (why := self.why_not(claim)) and not self._is_a_stage(claim):
            yield FalseStep(claim, why, self._is_sure(claim))

    def _is_a_stage(self, claim: Assertion) -> bool:
        """A true quantity of the working, in sentences that come out right: `East pays 48 first, 112 in all`."""
        if claim.kind not in ("share", "amount", "fan", "fu") or not self._has_the_result:
            return False
        is_paid = claim.kind in PAYMENTS
        if is_paid and claim.subject != "total" and not self._beside_the_hand.isdisjoint(claim.numbers):
            return True
        later = [each for each in self._answer.claims if each.start > claim.start and each.numbers]
        may_count_fan = is_paid and claim.role != "result" and claim.subject in ("", "worked")
        goes_on = any(each.kind == "fan" or each.start >= claim.end for each in later)
        if may_count_fan and goes_on and not self._fan_parts.isdisjoint(claim.numbers):
            return True  # `two pungs at 1 each`, or a running count of fan
        is_of_each = claim.kind == "fan" and claim.role == "raw" and len(self._answer.named) > 1
        if is_of_each and claim.numbers == (1,) and any(each.kind == "fan" for each in later):
            return all(hit.value == 1 for hit in self._value.hits)  # 白、中各1番，2番
        if self._answer.is_terse:
            return False
        staked = claim._replace(numbers=tuple(each * self._stake for each in claim.numbers))
        if claim.kind == "share" and not self._share(staked):
            return True
        is_restated = any((each.kind, each.subject) == (claim.kind, claim.subject) for each in later)
        is_vague = claim.kind == "share" and not claim.is_clear and self._shares.isdisjoint(claim.numbers)
        if not (claim.subject or self._value.fu):  # 每家4, 共9
            is_vague &= any(each.kind in ("share", "split") for each in later)
        return (is_restated or is_vague) and not self._on_the_way.isdisjoint(claim.numbers)

    def _is_sure(self, claim: Assertion) -> bool:
        """Where the result is right, a step that seems false is more often misread, unless its words are clear."""
        is_stray = claim.kind == "amount" and claim.role == "part"
        if is_stray and not (any(self._rules.teaching.on_the_way(self._value)) and claim.numbers[0] > 200):
            return False
        return claim.is_clear or not self._has_the_result

    @cached_property
    def _payments(self) -> list[Assertion]:
        return [each for each in self._answer.claims if each.kind in PAYMENTS and (each.numbers or each.parts)]

    @cached_property
    def has_the_points(self) -> bool:
        """Whether it gives the true total, or every payer's share."""
        if not self._totals.isdisjoint(number for each in self._payments for number in each.numbers):
            return True
        if [each.kind for each in self._payments] == ["amount"]:  # one bare number is the total
            return False
        shares = [each for each in self._payments if each.kind == "share"]
        of_payers = {number for each in shares for number in each.numbers}
        bare = {number for each in self._payments if each.kind == "amount" for number in each.numbers} - of_payers
        bare.update(number for each in self._payments if each.kind == "split" for number in each.numbers)

        def told(seat: int | None, paid: Paid) -> set[Amount]:
            own = [each for each in shares if seat in self._payers(each.subject, paid)]
            on_top = [number for each in own if each.role == "part" for number in each.numbers]
            own = [each for each in own if each.subject] or own
            said = {number for each in own for number in each.numbers or each.parts}
            return bare | said | {more + number for more in on_top for number in of_payers - {more}}

        return any(all(paid[seat] in told(seat, paid) for seat in paid) for paid, _ in self._accounts)

    @cached_property
    def _has_the_result(self) -> bool:
        """The points, or the hand's value where it stops at that."""
        kinds = ("fan", "fu", "limit", *PAYMENTS)
        told = [each for each in self._answer.claims if each.kind in kinds and each.role in ("result", "raw")]
        if self.has_the_points or not told:
            return self.has_the_points
        last = max(told, key=lambda each: (each.end, each.kind == "fan"))
        if not self._value.fu:
            is_paid = any(each.kind == "split" or (each.kind == "share" and each.subject) for each in told)
            return last.kind in ("fan", "amount") and last.numbers[0] == self._value.fan and not is_paid
        results = [each for each in told if each.role == "result" or each is last]
        return not any(each.kind in PAYMENTS or self.why_not(each) for each in results)

    @cached_property
    def _accounts(self) -> list[tuple[Paid, Amount]]:
        """What each pays, and the total. Working that has shown the hand's own points may add honba or kongs."""
        scored, winner = self._scored, self._win.seat
        accounts: list[tuple[Paid, Amount]] = [(own := paid_by_payer(scored), scored.points)]
        given = {number for each in self._answer.claims for number in (*each.numbers, *each.parts)}
        is_worked = any(each.subject == "worked" for each in self._answer.claims)  # 満貫8000＋300×2＝8600
        if self._answer.adds_extras or is_worked or scored.points in given or given >= {*own.values()}:
            extras = [each for each in scored.transfers if not each.reason.for_the_hand and each.payee == winner]
            paid = {seat: own.get(seat, 0) for seat in self._win.losers}
            paid = {seat: paid[seat] + sum(each.amount for each in extras if each.payer == seat) for seat in paid}
            paid = {seat: amount for seat, amount in paid.items() if amount}
            spent = sum(each.amount for each in scored.transfers if each.payer == winner)
            whole = scored.points + sum(each.amount for each in extras)
            totals = (sum(paid.values()), whole, whole - spent) if extras or spent else ()
            accounts += [(dict[int | None, Amount](paid.items()), total) for total in totals]
        return accounts

    @cached_property
    def _totals(self) -> set[Amount]:
        return {total for _, total in self._accounts}

    @cached_property
    def _shares(self) -> set[Amount]:
        return {amount for paid, _ in self._accounts for amount in paid.values()}

    @cached_property
    def _beside_the_hand(self) -> set[Amount]:
        """What honba, sticks, kongs or horses add, where the answer speaks of them."""
        extras = (each.amount for each in self._scored.transfers if not each.reason.for_the_hand)
        return _sums(extras) - {0} if self._answer.adds_extras else set()

    @cached_property
    def _fan_parts(self) -> set[Amount]:
        value, bonus = self._value, self._rules.scoring.BONUS
        parts = [1 for extra in self._rules.teaching.extras.values() for _ in range(extra(value))]
        for hit in value.hits:
            once = hit.pattern.value if (hit.pattern.most > 1 or hit.pattern.id in bonus) else hit.value
            parts += [once for _ in range(hit.value // once)] if once else [hit.value]
        return _sums(parts) | {value.fan or 0} if value.hits else {*range((value.fan or 0) + sum(parts) + 1)}

    @cached_property
    def _on_the_way(self) -> set[Amount]:
        value, amounts = self._value, [each.amount for each in self._scored.transfers]
        found = {value.base, value.fu or 0, 2 ** min(self._raw_fan, 40), *range(5), *self._totals, *self._fan_parts}
        found |= _sums(each.value for each in self._items) | _sums(amounts) | {3 * each for each in amounts}
        found |= {a - b for a in amounts for b in (*amounts, value.fan or 0)}
        found |= {tidy(Decimal(each) / self._stake) for each in (*found, *(2 * each for each in amounts))}
        return found | {*self._rules.teaching.on_the_way(value)}

    def _is_stated(self, word: str) -> bool:
        with suppress(HandError):
            stated = agreed_facts(Words(self._rules.vocabulary.say(word)))
            return self._rules.teaching.is_stated_rightly(stated, self._value, len(self._answer.claims) == 1)
        return False

    def _worth(self) -> Phrase:
        return phrase("The hand is worth {value}.", value=Phrase(self._rules.wording.worth, self._value))

    def _sum(self, claim: Assertion) -> Why:
        return phrase(
            "A sum comes to {sum}, not {result}.", sum=shown(claim.numbers[0]), result=shown(claim.numbers[1])
        )

    def _rounding(self, claim: Assertion) -> Why:
        exact, rounded = map(shown, claim.numbers)
        return phrase("{exact} does not round up to {rounded}.", exact=exact, rounded=rounded)

    def _refusal(self, claim: Assertion) -> Why:
        return phrase("The hand may win.")

    def _limit(self, claim: Assertion) -> Why:
        return None if self._is_stated(claim.subject) != (claim.role == "denied") else self._worth()

    def _wait(self, claim: Assertion) -> Why:
        wait = self._value.view.wait
        if not self._value.view.reading or wait in (claim.subject, None) or (wait, claim.subject) == ("single", "pair"):
            return None
        said, true = (Phrase(tr, _WAITS[each]) for each in (claim.subject, wait or "single"))
        return phrase("The hand wins with {wait}, not {said}.", wait=true, said=said)

    def _how_won(self) -> Phrase:
        winner, loser = Phrase(seat_name, self._win.seat), self._win.discarder
        if loser is None:
            return phrase("{winner} wins by self-draw", winner=winner)
        return phrase("{winner} wins on {loser}'s discard", winner=winner, loser=Phrase(seat_name, loser))

    def _how(self, claim: Assertion) -> Why:
        """Of a word such as `ron`, `dealer` or `open`."""
        win, word = self._win, claim.subject
        true = ["tsumo" if win.discarder is None else "ron", "dealer" if win.seat == DEALER else "non-dealer"]
        true += [f"seat:{SEAT_LETTERS[win.seat]}", f"round:{SEAT_LETTERS[win.round]}"]
        true += ["menzen" if win.closed else "open", *(() if win.tiles else ("open",))]  # a stated value may be either
        facts = dict(win.facts.items())
        is_so = word in true or all(facts.get(key) == value for key, value in self._rules.vocabulary.say(word)[0].facts)
        return None if is_so else self._how_won()

    def _is_winner(self, who: str) -> bool:
        seat = self._win.seat
        return who in ("winner", SEAT_LETTERS[seat]) or (who == "non-dealer" and seat != DEALER)

    def _winner(self, claim: Assertion) -> Why:
        return None if self._is_winner(claim.subject) else self._how_won()

    @cached_property
    def _wrong_pattern(self) -> tuple[Assertion, Phrase] | None:
        """The first name that is amiss. Failing that the list is short, which is laid at its end."""
        answer, rules, value = self._answer, self._rules.scoring, self._value
        is_only_stated = not (value.hits or value.view.reading or value.fan is None)
        if not answer.named or is_only_stated or same_patterns(answer, rules, value):
            return None
        listing = [each for each in answer.claims if each.named]
        implied = {each.hit.pattern.id for each in value.dropped} if self._has_the_result else set()
        for claim in (each for each in listing if each.is_clear or implied.isdisjoint(each.named[-1].ids)):
            pattern = claim.named[-1].ids, claim.named[-1].pung
            alike = [each for each in listing if (each.named[-1].ids, each.named[-1].pung) == pattern]
            if not all(each.is_clear for each in alike):  # a sentence may well say it twice
                alike = [claim]
            if not same_patterns(Answer(alike, is_partial=True), rules, value):
                ids = named_ids(claim.named, value)
                if held := [hit for hit in value.hits if hit.pattern.id in ids]:
                    worth = sum(hit.value for hit in held)
                    return claim, phrase("Here {what} is worth {value}.", what=Phrase(pattern_names, held), value=worth)
                return claim, phrase("This hand does not score that.")
        is_loose = answer.is_partial and not all(each.is_clear for each in listing)
        is_summed = any(each.kind in ("fan", "amount") and each.numbers == (value.fan,) for each in answer.claims)
        is_meant_whole = answer.is_terse and (is_summed or answer.must_be_whole)
        if is_loose or (self._has_the_result and not is_meant_whole):  # a right result need not name every one
            return None
        ids = named_ids(answer.named, value) | rules.BONUS
        if missed := [hit for hit in value.hits if hit.pattern.id not in ids and hit.value]:
            return listing[-1], phrase("You missed {what}.", what=Phrase(pattern_names, missed))
        return listing[-1], phrase("The patterns are: {what}.", what=Phrase(pattern_names, value.hits))

    def _pattern(self, claim: Assertion) -> Why:
        return self._wrong_pattern[1] if self._wrong_pattern and self._wrong_pattern[0] is claim else None

    def _worth_of(self, claim: Assertion) -> Why:
        """The pattern's own value, that of the last few named, or else the hand's."""
        number, value = claim.numbers[0], self._value
        runs = [named_ids(claim.named[place:], value) for place in range(len(claim.named))]
        if not (held := [hit for hit in value.hits if hit.pattern.id in runs[-1]]):
            return None
        worth = sum(hit.value for hit in held)
        true: set[Amount] = {sum(hit.value for hit in value.hits if hit.pattern.id in ids) for ids in runs}
        true |= _sums(hit.value for hit in held) | {hit.pattern.value for hit in held}
        true |= {hit.value // (hit.pattern.value or 1) for hit in held if not claim.subject}
        if claim.role != "part":
            true |= {value.fan or 0, self._raw_fan}
        if claim.subject != "fan" and claim.role != "part":
            true |= {value.base, value.fu or 0, *self._shares, *self._totals, *(each.value for each in self._items)}
        why = phrase("Here {what} is worth {value}.", what=Phrase(pattern_names, held), value=worth)
        return None if number in true else why

    def _extra(self, claim: Assertion) -> Why:
        """The dealer's tai, alone or with the hand's."""
        number, own = claim.numbers[0], self._rules.teaching.extras[claim.subject](self._value)
        is_in_it = DEALER in (self._win.seat, *self._accounts[0][0])
        is_so = is_in_it and (number == (own or 1) or number >= (self._value.fan or 0) + (not own))
        return (
            None if is_so and (number <= own or not self._fan(claim._replace(role="raw")) or not own) else self._worth()
        )

    def _fan(self, claim: Assertion) -> Why:
        number, value = claim.numbers[0], self._value
        if value.fan is None:  # where the rules count no fan, players count doublings
            amounts = (value.base, *self._accounts[0][0].values())
            is_so = claim.role == "part" or number in (self._raw_fan, value.base) or 2 ** min(number, 40) in amounts
            return None if is_so or number == len(value.hits) else Phrase(self._paid_so)
        is_so = self._is_stated(f"{number}{self._rules.wording.unit.lower()}")
        is_so |= (claim.role != "result" and number == self._raw_fan) or (number == self._raw_fan and not value.fu)
        return None if is_so or (claim.role == "part" and number in self._fan_parts) else self._worth()

    def _fu_so(self) -> str:
        if not self._items:
            return str(self._worth())
        items = listed(f"{local_name(each.pattern.names)} {each.value}" for each in self._value.fu_items)
        return tr("The fu are {fu}: {items}.", fu=self._value.fu, items=items)

    def _fu(self, claim: Assertion) -> Why:
        number, fu = claim.numbers[0], self._value.fu
        is_so = number == fu or (fu is None and self._is_stated(f"{number}fu"))
        if claim.role != "result":
            is_so |= number == self._raw_fu or (not self._items and rounds_up_to(number, fu or 0))
        if claim.role == "part":
            parts = _sums(each.value for each in self._items)
            is_so |= not self._items or number in parts or number == self._value.fu_items[-1].value
        return None if is_so else Phrase(self._fu_so)

    def _fu_item(self, claim: Assertion) -> Why:
        number = claim.numbers[0]
        for tags in (set(each.split()) for each in claim.subject.split("|")):
            if "ron" in tags and self._value.view.wait == "pung" and number < 10:  # the pung that the ron made
                tags.update(("open", "pung"))
            items = (each for each in self._value.fu_items if (each.pattern.id == "rounding") == ("rounding" in tags))
            values = [each.value for each in items if _is_for(each, tags)]
            is_the_wait = "pair" in tags and len(values) == 1 and self._value.view.wait == "pair"
            is_none = not values or "chow" in tags or tags.isdisjoint(_SHAPES) or is_the_wait
            if is_none if number == 0 else number in _sums(values) or number - 20 in _sums(values):
                return None
        is_whole = claim.role == "result" and number in (self._value.fu, self._raw_fu)
        return None if is_whole or not self._items else Phrase(self._fu_so)

    def _paid_so(self) -> str:
        paid = self._accounts[0][0].items()
        shares = listed(with_detail(seat_name(seat), shown(amount)) for seat, amount in paid if seat is not None)
        return tr("The payments are {shares}; {total} in all.", shares=shares, total=shown(self._scored.points))

    def _factor(self, claim: Assertion) -> Why:
        amounts = [self._value.base, *self._accounts[0][0].values()]
        is_last = claim is self._answer.claims[-1] and not any(each.kind == "amount" for each in self._answer.claims)
        return Phrase(self._paid_so) if is_last and claim.numbers[0] not in amounts else None

    def _split(self, claim: Assertion) -> Why:
        split = claim.numbers
        for paid in (sorted(each.values()) for each, _ in self._accounts):
            if len(paid) > 1 and (sorted(split) == paid if len(split) > 2 else set(split) == set(paid)):
                return None
        return None if claim.role == "part" and self._on_the_way.issuperset(split) else Phrase(self._paid_so)

    def _payers(self, who: str, paid: Paid) -> set[int | None]:
        if who in (*SEAT_LETTERS, "discarder"):
            return paid.keys() & {self._seat(who)}
        if who == "rest":
            seats = paid.keys() - {self._win.discarder}
            return seats - {self._seat(each.subject) for each in self._payments if each.kind == "share"} or seats
        return paid.keys() - {DEALER} if who == "non-dealer" else {*paid}

    def _owed(self, claim: Assertion, paid: Paid) -> set[Amount]:
        """What those whom it names may be said to pay: one by one, or between them."""
        who, shares = claim.subject, [paid[seat] for seat in self._payers(claim.subject, paid)]
        covered = {each.amount for each in self._scored.transfers} if self._is_covered(claim) else set()
        if claim.role == "part":  # a base, or what is paid on top
            bases = {each for each in claim.numbers if each * self._value.base in shares}
            return self._on_the_way | bases if shares or covered else set()
        if len(paid) == 1 and (not who or (who == "all" and claim.role == "result")):
            return covered
        others = (each for each in self._answer.claims if each.kind == "share" and each.subject)
        if not who and len({*shares}) > 1 and not claim.parts and not any(map(self._pays, others)):
            return covered  # `16 each`, where the dealer pays more
        return {*shares, *covered, *([sum(shares)] if who and shares else ())}

    def _pays(self, claim: Assertion) -> bool:
        """Whether those whom it names pay, and pay so."""
        for paid, total in self._accounts:
            may_be_parts = len(self._payers(claim.subject, paid)) > 1 or total in claim.numbers or not claim.numbers
            numbers, owed = {*claim.numbers, *(claim.parts if may_be_parts else ())}, self._owed(claim, paid)
            if owed & numbers or (owed and not numbers):
                return True
        return False

    def _is_covered(self, claim: Assertion) -> bool:
        """Whether one player pays the others' shares, and the answer does not have each pay their own."""
        is_told = claim.role != "result" or any(
            each.kind in ("share", "alone") and self._seat(each.subject) in self._accounts[0][0]
            for each in self._answer.claims
        )
        return is_told and any(each.reason is LIABILITY for each in self._scored.transfers)

    def _seat(self, who: str) -> int | None:
        """-1 for a word that is not one player's."""
        return self._win.discarder if who == "discarder" else SEAT_LETTERS.index(who) if who in [*SEAT_LETTERS] else -1

    def _alone(self, claim: Assertion) -> Why:
        seat = self._seat(claim.subject)
        return None if seat == -1 or [seat] == [*self._accounts[0][0]] else Phrase(self._paid_so)

    def _share(self, claim: Assertion) -> Why:
        if claim.numbers == (0,):
            payers = self._payers(claim.subject, self._accounts[0][0])
            return (
                Phrase(self._paid_so) if payers - {self._win.discarder} or self._seat(claim.subject) in payers else None
            )
        if self._pays(claim):
            return None
        numbered = [each for each in self._answer.claims if each.kind == "share" and each.subject and each.numbers]
        is_of_the_hand = not claim.numbers or len(numbered) == 1 or not self._totals.isdisjoint(claim.numbers)
        if claim.role != "result" and self._is_winner(claim.subject) and (is_of_the_hand or claim.parts):
            return None  # `dealer 12000`
        return Phrase(self._paid_so)

    def _amount(self, claim: Assertion) -> Why:
        number, value = claim.numbers[0], self._value
        if claim.role in ("part", "loose"):
            is_so = claim.role == "loose" or number in self._on_the_way
            return None if is_so else phrase("No step of the working comes to {number}.", number=shown(number))
        shares = [each for each in self._payments if each.kind == "share" and number in each.numbers]
        is_a_share = any(
            not self._share(each._replace(numbers=(number,), parts=())) and (self._pays(each) or not number)
            for each in shares
            if self.has_the_points
            or (claim.subject != "total" and each.role != "part" and number in {0, *self._shares})
        )
        is_valued = any(each.kind in ("fan", "fu") and each.role != "part" for each in self._answer.claims)
        values = {value.fan, value.fu, value.base if value.fan is None else None, self._raw_fan} - {0}
        values |= {self._raw_fu} if self._raw_fu and (is_valued or self.has_the_points) else set()
        if number in self._totals or is_a_share or (number in values and (claim.role == "raw" or self.has_the_points)):
            return None
        # Once the payment is given, the answer may end on a share, or on how it was reached.
        is_a_step = claim.subject == "worked" and number in self._on_the_way and number < self._scored.points
        is_so = is_a_step or (number in self._shares and claim.subject != "total")
        return None if is_so and self.has_the_points else Phrase(self._paid_so)
