"""Check what an answer says of the payments: who pays, how much, and by what stages."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property

from scorer.model.amounts import Amount, shown, tidy
from scorer.model.hand import DEALER, SEAT_LETTERS
from scorer.model.payments import LIABILITY
from scorer.rules.options import STAKE
from scorer.scoring.evaluate import Scored
from scorer.study.answers import Answer, Sense
from scorer.study.solutions import paid_by_payer
from scorer.text.display import seat_name
from scorer.text.language import listed, tr, with_detail

_MOST_SUMS = 4096
Paid = Mapping[int | None, Amount]
Numbers = Sequence[Amount]


def sums(parts: Iterable[Amount]) -> set[Amount]:
    """Of any of them."""
    found: set[Amount] = {0}
    for part in parts:
        found |= {each + part for each in found} if len(found) < _MOST_SUMS else set()
    return found


def _are_shares(numbers: Numbers, paid: Numbers) -> bool:
    """`5/10` gives each amount once, and `16/8/8` each payer's."""
    return len(paid) > 1 and (sorted(numbers) == sorted(paid) if len(numbers) > 2 else {*numbers} == {*paid})


class Paying:
    def __init__(self, answer: Answer, scored: Scored) -> None:
        self._answer, self._scored, self._win = answer, scored, scored.win
        self._options = options = scored.rules.scoring.options
        self.stake = options[STAKE] if STAKE in options else 1  # noqa: SIM401  (`Options` has no `get`)
        self._own = paid_by_payer(scored)
        self._extras = [each for each in scored.transfers if not each.reason.for_the_hand]  # honba, kongs and the like
        self._has_liability = any(each.reason is LIABILITY for each in scored.transfers)
        self._accounts, self.totals = [self._own], {scored.points}
        if self._extras:
            self._add_extras()
        self.shares = {amount for paid in self._accounts for amount in paid.values()}

    def _add_extras(self) -> None:
        """They count only where the answer speaks of them, or shows the hand's own points first."""
        winner, given = self._win.seat, self._answer.numbers
        received = [each for each in self._extras if each.payee == winner]
        paid = {
            seat: amount
            for seat in self._win.losers
            if (amount := self._own.get(seat, 0) + sum(each.amount for each in received if each.payer == seat))
        }
        whole = self._scored.points + sum(each.amount for each in received)
        gains = {whole, whole - sum(each.amount for each in self._extras if each.payer == winner)}
        kinds = ([each.amount for each in received if each.reason is one.reason] for one in received)
        gains |= {self._scored.points + sum(each) for each in kinds}  # with the kongs, but not the horses
        are_both_shown = bool(self._scored.value.fu) and given >= {*self._own.values(), *paid.values()}
        if self._answer.adds_extras or are_both_shown or (self._scored.points in given and given & gains):
            self._accounts.append(dict[int | None, Amount](paid.items()))
            self.totals |= {sum(paid.values()), *gains}

    def __str__(self) -> str:
        shares = (with_detail(seat_name(seat), shown(amount)) for seat, amount in self._own.items() if seat is not None)
        return tr("The payments are {shares}; {total} in all.", shares=listed(shares), total=shown(self._scored.points))

    def is_so(self, sense: Sense, numbers: Numbers) -> bool:
        who, seats, winner = sense.subject, self._seats(sense.subject), self._win.seat
        match sense.kind:
            case "winner" if who == "non-dealer":  # but 子2600 says what the others pay
                return winner != DEALER and (not self.totals.isdisjoint(numbers) or self.shares.isdisjoint(numbers))
            case "winner":
                return who in ("winner", SEAT_LETTERS[winner])
            case "player":
                return bool(seats)
            case "payer":
                return not seats.isdisjoint(self._win.losers if self._is_covered else self._accounts[-1])
            case "alone":
                return seats >= self._own.keys()
            case "each":
                return self._each_pays(who, numbers)
            case "share":
                return self._each_pays(who, numbers) or self._pay_between_them(who, numbers)
            case "stage":
                for_each = [Decimal(each) / len(seats) for each in numbers if who == "all" and each > 6]  # 三家底分24
                return any(not self._stages(seat).isdisjoint([*numbers, *for_each]) for seat in seats)
            case "base":  # a stage, where nothing says that it is one
                is_an_end = self.totals.issuperset(numbers) or not self.shares.isdisjoint(numbers)
                return self.is_told and not is_an_end and self.is_so(Sense("stage", who), numbers)
            case "paid":  # by someone, or by several
                is_shared = self.is_told and any(numbers[0] in sums(paid.values()) for paid in self._accounts)
                return is_shared or numbers[0] in (*self.shares, *(each.amount for each in self._extras))
            case "split":
                is_unrounded = bool(who) and self.on_the_way.issuperset(numbers)
                are_alike = len(numbers) == 2 == [*self._own.values()].count(numbers[0]) and numbers[0] == numbers[1]
                return (
                    is_unrounded or are_alike or any(_are_shares(numbers, [*paid.values()]) for paid in self._accounts)
                )
        return numbers[0] in self.totals

    @cached_property
    def is_told(self) -> bool:
        """Whether the answer gives the true total, or every payer's share."""
        answer = self._answer
        shares = [(sense.subject, claim.numbers) for sense, claim in answer.senses("share", "each")]
        splits = (claim.numbers for sense, claim in answer.senses("split") if self.is_so(sense, claim.numbers))
        bare = {*answer.amounts}.union(*splits)
        for_each = {
            claim.numbers
            for _, claim in answer.senses("each")
            if claim.is_clear and len(claim.numbers) == 1 < len(self._own)
        }
        if not self.totals.isdisjoint(bare.union(*(numbers for _, numbers in shares if numbers not in for_each))):
            return True
        if len(answer.amounts) == 1 and not (shares or answer.gives("split")):  # one number is the total
            return False

        def told(seat: int | None) -> set[Amount]:
            said = [numbers for who, numbers in shares if seat in (self._meant if who == "rest" else self._seats)(who)]
            return bare.union(*said, sums(numbers[-1] for numbers in said))

        return any(all(paid[seat] in told(seat) for seat in paid) for paid in self._accounts)

    def _seats(self, who: str) -> set[int | None]:
        losers: set[int | None] = {*self._win.losers}
        if self._win.seat in self._own:  # by a slip, the winner was taken for another player
            losers = {*self._own}
        if who in (*SEAT_LETTERS, "discarder"):
            return losers & {self._win.discarder if who == "discarder" else SEAT_LETTERS.index(who)}
        if who == "someone":  # who is singled out because they pay more
            return {seat for seat in losers if self._own.get(seat) == max(self._own.values())}
        return losers - {DEALER} if who == "non-dealer" else losers

    def _meant(self, who: str) -> set[int | None]:
        """`each` and `the others` leave out those who are spoken of apart."""
        seats = self._seats(who)
        if who == "non-dealer" and len(self._own) == 1:
            return seats & self._own.keys() or seats
        named = {sense.subject for sense, _ in self._answer.senses("share", "payer", "player")} - {who, "all", "rest"}
        seats -= self._seats("discarder") if who == "rest" else set()
        return seats.difference(*map(self._seats, named if who in ("all", "rest", "non-dealer") else ())) or seats

    def _each_pays(self, who: str, numbers: Numbers) -> bool:
        """For the hand, or beside it."""
        seats = self._meant(who)
        parts = self._scored.transfers if self._is_covered else [each for each in self._extras if each.payer in seats]
        is_whole = any({paid.get(seat, 0) for seat in seats} <= {*numbers} for paid in self._accounts)
        return bool(seats) and (is_whole or any(each.amount in numbers for each in parts))

    def _pay_between_them(self, who: str, numbers: Numbers) -> bool:
        groups = (self._meant(who), self._seats(who))
        shares = ([paid.get(seat, 0) for seat in seats] for paid in self._accounts for seats in groups if seats)
        return any(all(each) and sum(each) in numbers for each in shares)

    def may_be_covered(self, sense: Sense) -> bool:
        """Whether it is said of someone whose share another pays."""
        is_covered = self._has_liability and len(self._own) == 1
        return is_covered and sense.kind in ("share", "each") and self._seats(sense.subject) != self._own.keys()

    @cached_property
    def _is_covered(self) -> bool:
        """Whether one player pays for the others, and the answer says so. It may first work out each share."""
        is_told = self._answer.tells_of_cover or any(
            self._own.keys() == self._seats(sense.subject)
            and (not claim.numbers or self._scored.points in claim.numbers)
            for sense, claim in self._answer.senses("share", "payer", "alone")
        )
        return is_told and self._has_liability

    @cached_property
    def stated(self) -> set[Amount]:
        """The problem's own numbers: its stake, dice, honba and the like."""
        values = [value for _, value in self._win.facts.items()]
        values += [self._options[each] for each in self._scored.rules.scoring.OPTIONS]
        values += [each for value in values if isinstance(value, tuple) for each in value]
        return {each for each in values if isinstance(each, int | Decimal) and each}

    def _stages(self, seat: int | None) -> set[Amount]:
        """What one player's payment is made of, or worked out from."""
        value, teaching = self._scored.value, self._scored.rules.teaching
        own = [each.amount for each in self._scored.transfers if each.payer == seat or self._is_covered]
        found = {*sums(own), value.base, value.base * self.stake, *teaching.on_the_way(value)}
        if value.fu:  # some of the honba and sticks, or the price of one
            extras = sums(each.amount for each in self._extras)
            found |= {Decimal(each) / count for each in extras for count in (1, *self.stated) if count < 20}
        else:  # a base and each doubling of it, or the fan and what is added to them
            found |= {Decimal(each) / 2**times for each in own for times in range(9)}
            parts = (value.base, *self.shares, *self.stated) if value.fan else ()
            found |= {each - part for each in own for part in parts if part < each}
            found |= {2 * each for each in own if self._answer.halves}
            found |= {extra(value) for extra in teaching.extras}
        return self._at_any_stake(found)

    def _at_any_stake(self, amounts: set[Amount]) -> set[Amount]:
        return amounts | {tidy(Decimal(each) / self.stake) for each in amounts}

    @cached_property
    def on_the_way(self) -> set[Amount]:
        """Every amount that sound working may pass through."""
        points, extras = self._scored.points, sums(each.amount for each in self._extras)
        found = sums(each.amount for each in self._scored.transfers if each.reason.for_the_hand)
        found |= {*self.totals, *extras, *(points + each for each in extras), 3 * min(self.shares, default=0)}
        return self._at_any_stake(found).union(*map(self._stages, self._win.losers))
