"""From patterns to fan: limit hands, wins on flowers, the cap and the minimum."""

from collections.abc import Mapping
from dataclasses import replace

from scorer.model.amounts import shown
from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import DEALER, KONGS, Win
from scorer.model.payments import Settlement
from scorer.notation.words import FAN, RENHOU
from scorer.readings.shapes import Forms
from scorer.regions import chinese
from scorer.regions.hongkong import payments
from scorer.regions.hongkong import words as own
from scorer.regions.hongkong.patterns import FIXED_LIMITS, GRADED_LIMITS, ORDINARY
from scorer.regions.hongkong_taiwan import words as shared
from scorer.regions.hongkong_taiwan.scoring import AddingRules, added_up, addition, standing_alone, total_of
from scorer.rules.base import Value
from scorer.rules.options import MINIMUM, STAKE, START
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern
from scorer.rules.refusals import conflict
from scorer.rules.view import View
from scorer.text.language import phrase, sentences, tr

FOR_FLOWERS = ("no-flowers", "seat-flower", "flower-set")
_FLOWER_WINS = ("huahu", "baxian")
_WITH_A_FLOWER_WIN = ("haitei", "rinshan", "double-kong")


class HongKong(AddingRules):
    FORMS = Forms(four_alike=True)
    FORM_PATTERNS = "qidui shisanyao"
    WORDS = (*shared.WORDS, *own.WORDS)
    OPTIONS = (
        *(STAKE, START, MINIMUM, own.CAP, own.DOUBLING, own.DISCARDER_PAYS_ALL, own.ROB_AS_SELF_DRAW, shared.TILES),
        *(own.FLOWERS_QUALIFY, own.GRADED, own.CONCEALED, own.ANY_LAST_TILE, own.SEVEN_PAIRS, *shared.OF_A_GAME),
    )
    PATTERNS = ORDINARY + GRADED_LIMITS + FIXED_LIMITS

    def __init__(self, options: Mapping[str, object], values: Mapping[str, int | None]) -> None:
        super().__init__(options, values)
        limits = (each.id for each in self.PATTERNS if self._is_a_limit(each) and each.id not in values)
        self._limit_order = {id: place for place, id in enumerate(limits, 1)}

    def _is_a_limit(self, pattern: Pattern) -> bool:
        return pattern in FIXED_LIMITS or (pattern in GRADED_LIMITS and not self.options[own.GRADED])

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        if not super()._under_options(pattern):
            return None
        if pattern.id == "qidui":
            fan = self.options[own.SEVEN_PAIRS]
            return None if fan is None else replace(pattern, value=fan)
        if pattern.id == "menqing" and self.has_flowers and not self.options[own.CONCEALED]:
            return None
        return replace(pattern, value=self.options[own.CAP]) if self._is_a_limit(pattern) else pattern

    def likely_discarder(self, facts: Facts) -> int | None:
        return DEALER if RENHOU in facts else None

    def check(self, win: Win) -> None:
        super().check(win)
        if own.DOUBLE_KONG in win.facts and win.tiles and sum(meld.kind in KONGS for meld in win.melds) < 2:
            raise conflict(tr("`double-kong` needs two kongs in the hand. For one, write `rinshan`."))

    def select(self, held: list[Hit]) -> Chosen:
        set_aside: list[Dropped] = []
        for hit in held:
            if hit.pattern.id in _FLOWER_WINS:
                held, set_aside = standing_alone(held, hit, _WITH_A_FLOWER_WIN)
                break
        limits = [hit for hit in held if hit.pattern.id in self._limit_order]
        hits, dropped = standing_alone(held, limits[-1]) if limits else added_up(held)
        return hits, set_aside + dropped

    def _limit_place(self, hits: list[Hit]) -> int:
        """0 for a hand that is no limit hand."""
        return self._limit_order.get(hits[0].pattern.id, 0) if len(hits) == 1 else 0

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        if (stated := view.facts[FAN]) is not None:
            return Value((stated,), view, hits, dropped, stated, stated)
        total = sum([hit.value for hit in hits])
        fan = min(total, self.options[own.CAP])
        rank = (self._limit_place(hits), total, bool(hits))
        return Value(rank, view, hits, dropped, fan, fan, chinese.CAPPED if fan < total else None)

    def shortfall(self, value: Value) -> HandError | None:
        total, least = total_of(value), self.options[MINIMUM]
        if total < least:
            return chinese.too_few_fan(total, least)
        if not self.options[own.FLOWERS_QUALIFY]:
            total -= sum(hit.value for hit in value.hits if hit.pattern.id in FOR_FLOWERS)
            if total < least:
                why = tr("With `flowers-qualify:off`, the fan for flowers do not count towards it.")
                return HandError("below-minimum", sentences(chinese.too_few_fan(total, least).message, why))
        return None if value.hits or FAN in value.view.facts else chinese.nothing_counts()

    def pay(self, value: Value) -> Settlement:
        working = [phrase("Fan: {sum}", sum=total)] if (total := addition(value)) else []
        if self._limit_place(value.hits):
            working.append(phrase("A limit hand stands alone, and has the cap of {fan} fan.", fan=value.base))
        whole = payments.worth(value.base, self.options)
        working.append(phrase("At {fan} fan the hand is worth {amount}.", fan=value.base, amount=shown(whole)))
        transfers, sharing = payments.settlement(value.view.win, whole, self.options)
        return Settlement(transfers, (*working, *sharing))
