"""Riichi as a rule set: its declarations joined to the steps from a reading to its points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar

from scorer.errors import HandError
from scorer.hand import Hand, Win
from scorer.notation.words import RENHOU, ROUND, SEAT, AnyWord
from scorer.readings.search import changed, waits_by_shape
from scorer.readings.shapes import Forms
from scorer.regions.riichi import checks, fu, points
from scorer.regions.riichi import options as option
from scorer.regions.riichi import words as word
from scorer.regions.riichi.points import LIMITS, YAKUMAN_BASE
from scorer.regions.riichi.yaku import DORA, DOUBLE_YAKUMAN, KITA, NOT_YAKU, YAKU, YAKUMAN
from scorer.rules.base import Rules, Value
from scorer.rules.patterns import NO_CALLED_CHOW, Chosen, Dropped, Hit, Pattern, Requirement, only_highest
from scorer.rules.payments import Settlement
from scorer.rules.view import View
from scorer.text.display import draw_each
from scorer.text.language import later, sentences, tr
from scorer.tiles import KIND, KINDS, NORTH, RED_FIVES, WINDS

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


def _ways_to_a_yaku(value: Value) -> Iterator[str]:
    view = value.view
    if value.hits:
        yield tr("Dora alone do not count.")
    if view.closed:
        yield tr("If riichi was declared or the tile self-drawn, add `riichi` or `tsumo`.")
    if view.pung_kinds & WINDS and not (SEAT in view.facts and ROUND in view.facts):
        yield tr("If a wind pung should count, give `seat:` and `round:`.")
    elif not view.closed:
        yield tr("An open hand needs one such as tanyao, a pung of value honours, or honitsu.")


class Riichi(Rules):
    TAKES_NAMED_PATTERNS = False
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
        if value.rank[0]:
            return None
        return HandError("no-yaku", sentences(tr("The hand is complete, but has no yaku."), *_ways_to_a_yaku(value)))

    def _sought(self, closed: bool) -> Iterable[Hit]:
        for pattern in self.patterns.values():
            if value := pattern.value if closed or pattern.open_value is None else pattern.open_value:
                yield Hit(pattern, value)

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
            return self._stated(view)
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
        total, items = fu.rounded(fu.earned(view, pinfu), view.closed)
        base, limit = points.base_points(han, total, self.options)
        return Value((has_yaku, base, False, han, total), view, hits, dropped, base, han, limit, total, items)

    @cached_property
    def _most_yakuman(self) -> int:
        worth = {id: pattern.value // YAKUMAN for id, pattern in self.patterns.items() if id not in NOT_YAKU}
        together = [max(worth.get(id, 0) for id in either.split()) for either in _FULLEST_HAND]
        promoted = [worth.get(each.id, 0) for each in self.PATTERNS if each.value < YAKUMAN]  # by a house
        return max(1, *worth.values(), (sum(together) + sum(promoted)) * self.options[option.STACK_YAKUMAN])

    def _stated(self, view: View) -> Value:
        facts = view.facts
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
