"""Riichi as a rule set: its declarations joined to the steps from a reading to its points."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar

from scorer.model.errors import HandError, WorthTooLittle
from scorer.model.hand import DEALER, Hand, Win
from scorer.model.payments import Settlement
from scorer.model.phrases import later
from scorer.model.tiles import KIND, KINDS, NORTH, RED_FIVES, WINDS
from scorer.notation.words import NAMED, RENHOU, ROUND, SEAT, AnyWord
from scorer.readings.search import changed, waits_by_shape
from scorer.readings.shapes import Forms
from scorer.regions.riichi import checks, fu, named, points
from scorer.regions.riichi import options as option
from scorer.regions.riichi import words as word
from scorer.regions.riichi.payouts import Payout, Way, nearest_payouts, ways_to
from scorer.regions.riichi.points import LIMITS, MOST_HAN, YAKUMAN_BASE
from scorer.regions.riichi.yaku import DORA, DOUBLE_YAKUMAN, KITA, NOT_YAKU, YAKU, YAKUMAN
from scorer.rules.base import Rules, Value
from scorer.rules.patterns import NO_CALLED_CHOW, Chosen, Dropped, Hit, Pattern, Requirement, only_highest
from scorer.rules.view import View
from scorer.text.display import draw_each
from scorer.text.language import listed, sentences, tr

# The most yakuman that one hand holds: one of each of these.
_FULLEST_HAND = (
    "daisuushii shousuushii daisangen",
    "tsuuiisou chinroutou ryuuiisou",
    "suuankou suuankou-tanki",
    "suukantsu tenhou chiihou",
)


def _may_rob(view: View) -> bool:
    if word.ROBBED not in view.facts:
        return True
    is_orphans = view.form == "orphans" if view.reading else view.facts[word.LIMIT] == "yakuman"
    return is_orphans and view.options[option.ROB_CONCEALED]


@lru_cache(maxsize=4096)
def _summed(*hits: Hit) -> tuple[int, int, bool, bool]:
    """The han, the number of yakuman, whether there is a yaku, and whether pinfu is one."""
    yaku = {hit.pattern.id: hit.value // YAKUMAN for hit in hits if hit.pattern.id not in NOT_YAKU}
    return sum(hit.value for hit in hits), sum(yaku.values()), bool(yaku), "pinfu" in yaku


def _no_yaku(value: Value) -> HandError:
    view = value.view
    cause = sentences(tr("The hand is complete, but has no yaku."), tr("Dora alone do not count.") * bool(value.hits))
    words = tr("If riichi was declared or the tile self-drawn, add `riichi` or `tsumo`.") * view.closed
    if view.pung_kinds & WINDS and not (SEAT in view.facts and ROUND in view.facts):
        advice = tr("If a wind pung should count, give `seat:` and `round:`.")
    else:
        advice = tr("An open hand needs one such as tanyao, a pung of value honours, or honitsu.") * (not view.closed)
    return WorthTooLittle("no-yaku", sentences(cause, words, advice), hint=words)


class Riichi(Rules):
    BONUS = NOT_YAKU
    FORM_PATTERNS = "chiitoitsu kokushi kokushi-13"
    WORDS: ClassVar[tuple[AnyWord, ...]] = word.WORDS
    OPTIONS = option.OPTIONS
    PATTERNS: ClassVar[tuple[Pattern, ...]] = YAKU + DORA
    REQUIREMENTS: ClassVar[tuple[Requirement, ...]] = (
        Requirement(later("thirteen orphans and `rob-concealed:on`, to rob a concealed kong"), _may_rob, False),
    )

    def __init__(self, options: Mapping[str, object], values: Mapping[str, int | None]) -> None:
        super().__init__(options, values)
        self.tiles |= {red for red in RED_FIVES if KIND[red] in self.tiles and self.options[option.RED_FIVES]}

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        if pattern.id in DOUBLE_YAKUMAN and self.options[option.DOUBLE_YAKUMAN]:
            return replace(pattern, value=2 * YAKUMAN)
        if pattern.id == "tanyao" and not self.options[option.OPEN_TANYAO]:
            return replace(pattern, open_value=0)
        switch = {"renhou": option.RENHOU_MANGAN, "aka-dora": option.RED_FIVES}.get(pattern.id)
        return None if switch and not self.options[switch] else pattern

    def wanted_instead(self, pattern: str, value: int) -> str:
        return tr("under 13, or 13 for each yakuman") if value > YAKUMAN and value % YAKUMAN else ""

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        facts = hand.words.facts
        if facts.get(word.AKA) and not self.options[option.RED_FIVES]:
            raise HandError("tile-not-in-set", tr("These rules have no red fives. Add `red-fives:on` to use them."))
        return (NORTH,) * min(facts[word.KITA], 5) if word.KITA in facts else ()

    def can_draw_replacement(self, win: Win) -> bool:
        return win.facts[word.KITA] > 0

    def check(self, win: Win) -> None:
        checks.check_words(win, self.forms.kinds)
        if word.PAO in win.facts:
            checks.check_liability(win, self.options)
        if not win.tiles:
            checks.check_stated(win, self.options)

    def check_possible(self, win: Win) -> None:
        checks.check_possible(win)

    def check_furiten(self, win: Win) -> None:
        if word.DISCARDS not in win.facts or not win.tiles:
            return
        waits = waits_by_shape(changed(win.concealed, remove=[KIND[win.tiles[-1]]]), len(win.melds), self.forms)
        if thrown := waits.intersection(KIND[tile] for tile in win.facts[word.DISCARDS]):
            message = later(
                "Furiten: the hand waits on {waits}, and the winner has discarded {thrown}. Only `tsumo` can win."
            )
            raise HandError("furiten", tr(message, waits=draw_each(sorted(waits)), thrown=draw_each(sorted(thrown))))

    def shortfall(self, value: Value) -> HandError | None:
        return None if value.rank[0] else _no_yaku(value)

    def _sought(self, closed: bool) -> Iterable[Hit]:
        for pattern in self.patterns.values():
            if value := pattern.worth(closed):
                yield Hit(pattern, value)

    def held(self, view: View) -> list[Hit]:
        return self._finders[view.closed](view) if view.reading else []

    def select(self, held: list[Hit]) -> Chosen:
        for hit in held:
            if hit.pattern.excludes or hit.value >= YAKUMAN:
                break
        else:
            return held, []
        hits, dropped = super().select(held)
        yakuman = [hit for hit in hits if hit.pattern.value >= YAKUMAN and hit.pattern.id not in NOT_YAKU]
        if not yakuman:
            return hits, dropped
        if not self.options[option.STACK_YAKUMAN]:
            yakuman = only_highest(yakuman)[0]
        return yakuman, dropped + [Dropped(hit, yakuman[0].pattern) for hit in hits if hit not in yakuman]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        if view.reading is None:
            return self._named(view) if NAMED in view.facts else self._stated(view)
        return self._best(view, hits, dropped)

    def _best(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        if RENHOU in view.facts and (renhou := [hit for hit in hits if hit.pattern.id == "renhou"]):
            others = [hit for hit in hits if hit not in renhou]
            if renhou[0].value < YAKUMAN:
                alone = self._counted(view, renhou, dropped + [Dropped(hit, renhou[0].pattern) for hit in others])
                usual = self._counted(view, others, dropped)
                return alone if alone.rank[:2] > usual.rank[:2] else usual
        return self._counted(view, hits, dropped)

    def _counted(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        han, yakuman, has_yaku, pinfu = _summed(*hits)
        if yakuman:
            base = yakuman * YAKUMAN_BASE
            return Value((True, base, True, han, 0), view, hits, dropped, base, han, "yakuman")
        total, items = fu.rounded(fu.earned(view, pinfu), view.closed) if view.reading else (named.fu_of(view), ())
        base, limit = points.base_points(han, total or 0, self.options)
        return Value((has_yaku, base, False, han, total or 0), view, hits, dropped, base, han, limit, total, items)

    def _named(self, view: View) -> Value:
        values = [self._best(view, *self.select(held)) for held in named.ways_held(view, self.patterns)]
        wins = [value for value in values if value.rank[0]] or values[:1]
        if len({value.base or value.fan for value in wins}) > 1:
            raise named.open_or_closed()
        if wins[-1].rank[0] and not wins[-1].base:
            raise named.fu_wanted(wins[-1].fan or 0)
        return wins[-1]

    def _paying(self, view: View, payout: Payout) -> Way:
        """Of the values that pay this, the one with the most han."""
        to_dealer = view.win.seat == DEALER
        most = self._most_yakuman * YAKUMAN_BASE
        ways = [
            way
            for way in ways_to(payout, to_dealer)
            if (not way.fu or way.base == points.base_points(way.han, way.fu, self.options)[0]) and way.base <= most
        ]
        if ways:
            return max(ways)
        message = (
            later("No hand pays the dealer {points}.") if to_dealer else later("No hand pays a non-dealer {points}.")
        )
        near = listed(map(str, nearest_payouts(payout, to_dealer)))
        advice = tr("Give the payment before honba and sticks. The nearest are {points}.", points=near)
        raise HandError("conflict", sentences(tr(message, points=payout), advice))

    def least_fan(self, view: View, claimed: list[Hit]) -> int:
        words = (hit for hit in self._sought(closed=True) if hit.pattern.spoken and hit.pattern.id != "menzen-tsumo")
        said = [each for hit in words for each in hit.times(hit.pattern.holds(view)) if each.pattern.id != "renhou"]
        least = [Hit(hit.pattern, hit.pattern.open_value or hit.value) for hit in claimed if not hit.pattern.spoken]
        return min(sum(hit.value for hit in self.select(said + least)[0]), YAKUMAN)

    def most_fan(self, value: Value) -> int | None:
        if payout := value.view.facts[word.POINTS]:
            return self._paying(value.view, payout).han
        return value.fan if word.HAN in value.view.facts or not value.limit else MOST_HAN[value.limit]

    @cached_property
    def _most_yakuman(self) -> int:
        worth = {id: pattern.value // YAKUMAN for id, pattern in self.patterns.items() if id not in NOT_YAKU}
        together = [max(worth.get(id, 0) for id in either.split()) for either in _FULLEST_HAND]
        promoted = [worth.get(each.id, 0) for each in self.PATTERNS if each.value < YAKUMAN]  # by a house
        return max(1, *worth.values(), (sum(together) + sum(promoted)) * self.options[option.STACK_YAKUMAN])

    def _stated(self, view: View) -> Value:
        facts = view.facts
        if payout := facts[word.POINTS]:
            way = self._paying(view, payout)
            return Value((True,), view, [], [], way.base, limit=None if way.fu else points.limit_of(way.base))
        han, stated_fu, times = facts[word.HAN] or 0, facts[word.FU], min(facts[word.YAKUMAN_COUNT], self._most_yakuman)
        if limit := facts[word.LIMIT]:
            stated_fu = None if limit == "yakuman" and not han else stated_fu
            han, base = han or LIMITS[limit][0] * times, LIMITS[limit][1] * times
        else:
            base, limit = points.base_points(han, stated_fu or 0, self.options)
        return Value((True,), view, [], [], base, han, limit, stated_fu)

    def pay(self, value: Value) -> Settlement:
        return points.settlement(value)


class Sanma(Riichi):
    PLAYERS = 3
    FORMS = Forms(kinds=frozenset(KINDS) - set(range(1, 8)))
    WORDS = (*Riichi.WORDS, word.KITA)
    PATTERNS = (*Riichi.PATTERNS, KITA)
    REQUIREMENTS = (*Riichi.REQUIREMENTS, NO_CALLED_CHOW)

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        return None if pattern.id == "sanshoku-doujun" else super()._under_options(pattern)  # no chow of characters
