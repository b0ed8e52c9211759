"""From patterns to tai, and to payments."""

from dataclasses import replace

from scorer.model.errors import HandError
from scorer.model.hand import DEALER, KONGS, Win
from scorer.model.payments import Settlement
from scorer.notation.words import FAN, NAMED, RINSHAN
from scorer.readings.shapes import Forms
from scorer.regions import chinese
from scorer.regions.hongkong_taiwan import words as shared
from scorer.regions.hongkong_taiwan.scoring import AddingRules, added_up, addition, standing_alone, total_of
from scorer.regions.taiwan import payments
from scorer.regions.taiwan import words as own
from scorer.regions.taiwan.patterns import IN_THE_LEAGUE, PATTERNS
from scorer.rules.base import Value
from scorer.rules.options import MINIMUM, STAKE, START
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern
from scorer.rules.refusals import conflict
from scorer.rules.view import View
from scorer.text.language import phrase, tr

_ON_THE_FIRST_DRAW = frozenset(["tianhu", "dihu"])
# A pattern that an option turns on (True) or off
_SWITCHED = {
    **dict.fromkeys(["seat-flower", "flower-set"], (own.ANY_FLOWER, False)),
    **dict.fromkeys(["seat-wind", "round-wind"], (own.ANY_WIND, False)),
    "flower-tiles": (own.ANY_FLOWER, True),
    "wind": (own.ANY_WIND, True),
}


class Taiwan(AddingRules):
    PASSING_BARS_SELF_DRAW = True
    FORMS = Forms(sets=5, four_alike=True)
    FORM_PATTERNS = "ligu"
    WORDS = (*shared.WORDS, own.TAI, own.DOOR, own.STREAK, own.LET_GO, own.DITING, own.TIANTING)
    OPTIONS = (
        *(own.DI, own.PER_TAI, STAKE, START, MINIMUM, own.CAP, own.STREAK_TAI, shared.TILES, own.ANY_FLOWER),
        *(own.ANY_WIND, own.EIGHT_PAIRS, own.LEAGUE, *shared.OF_A_GAME, own.MAX_STREAK),
    )
    PATTERNS = PATTERNS

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        if not super()._under_options(pattern):
            return None
        if pattern.id in _SWITCHED:
            option, when = _SWITCHED[pattern.id]
            return pattern if self.options[option] == when else None
        if pattern.id == "ligu":
            tai = self.options[own.EIGHT_PAIRS]
            return None if tai is None else replace(pattern, value=tai)
        return IN_THE_LEAGUE.get(pattern.id, pattern) if self.options[own.LEAGUE] else pattern

    def can_draw_replacement(self, win: Win) -> bool:
        return True  # `check` refuses, so as to speak of flowers too

    def check(self, win: Win) -> None:
        super().check(win)
        if RINSHAN in win.facts and win.tiles and not (win.flower_count or any(m.kind in KONGS for m in win.melds)):
            raise conflict(tr("`rinshan` needs a kong or a flower in the hand, such as (1111p) or `flowers:1`."))
        for word in () if win.closed else (own.DITING, own.TIANTING):
            if word in win.facts:
                raise conflict(tr("`{word}` is declared before any call, so the hand has no open meld.", word=word))

    def held(self, view: View) -> list[Hit]:
        held = super().held(view)
        named = view.facts[NAMED]
        if "qiqiangyi" in named or named == ("baxian",):  # there is no hand, and so no other pattern
            return [hit for hit in held if hit.pattern.id in named]
        if held and held[-1].pattern.id in _ON_THE_FIRST_DRAW:  # which end the table
            return [hit for hit in held if hit.pattern.id != "menqing-zimo"]
        return held

    def select(self, held: list[Hit]) -> Chosen:
        for hit in held:
            if hit.pattern.id == "qiqiangyi":
                return standing_alone(held, hit)
        return added_up(held)

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        if (stated := view.facts[FAN]) is not None:
            return Value((stated,), view, hits, dropped, stated, stated)
        total, cap = sum([hit.value for hit in hits]), self.options[own.CAP]
        tai = total if cap is None else min(total, cap)
        return Value((total, bool(hits)), view, hits, dropped, tai, tai, chinese.CAPPED if tai < total else None)

    def shortfall(self, value: Value) -> HandError | None:
        if (least := self.options[MINIMUM]) and (total := total_of(value)) < least:
            message = tr(
                "The hand has {tai} tai, but the minimum is {least}. The dealer's tai do not count towards it.",
                tai=total,
                least=least,
            )
            return HandError("below-minimum", message)
        return None if value.hits or FAN in value.view.facts else chinese.nothing_counts()

    def pay(self, value: Value) -> Settlement:
        win, streak = value.view.win, value.view.facts[own.STREAK]
        payers = win.losers if win.discarder is None else (win.discarder,)
        working = [phrase("Tai: {sum}", sum=total)] if (total := addition(value)) else []
        if win.seat == DEALER or DEALER in payers:
            working.append(payments.dealers_working(streak, self.options))
        more = payments.dealers_tai(streak, self.options)
        paid = [payments.payment(payer, win.seat, value.base, more, self.options) for payer in payers]
        return Settlement(tuple(paid), tuple(working))
