"""One Sichuan win: its contradictions, its value and who pays."""

from scorer.model.hand import KONGS, Meld, Win
from scorer.model.payments import Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import EAST
from scorer.notation.words import CHANKAN, FAN, NAMED, OUT, RINSHAN, WALL_END
from scorer.readings.shapes import Forms
from scorer.regions import chinese
from scorer.regions.sichuan import kongs
from scorer.regions.sichuan import words as word
from scorer.regions.sichuan.patterns import COMPOUNDS, PATTERNS, REQUIREMENTS, implies_all_pungs
from scorer.rules.base import Rules, Value
from scorer.rules.options import STAKE, START
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern
from scorer.rules.refusals import conflict, not_both
from scorer.rules.view import View
from scorer.text.display import seat_name
from scorer.text.language import phrase, tr

_SWITCH_OF = {
    "jiangdui": word.JIANGDUI,
    "yaojiu": word.YAOJIU,
    "menqing": word.MENQING,
    "zhongzhang": word.ZHONGZHANG,
    "tianhu": word.TIANDIHU,
    "dihu": word.TIANDIHU,
}
_MOST_FOURS = 3  # kongs and roots together, in a hand that has a root
_FED_THE_KONG = later("{seat} fed the kong before the replacement tile, and alone pays one share.")


def has_left(seat: int) -> str:
    return tr("{seat} has already won and left this hand. Check the names.", seat=seat_name(seat))


class Sichuan(Rules):
    PAYS_KONGS = True
    FORMS = Forms(four_alike=True, kinds=frozenset(range(EAST)))
    FORM_PATTERNS = "qidui"
    WORDS = (FAN, word.VOID, *word.VOID_NAMES, word.HAVE_WON, word.GANGPAO, word.LATE, word.SHUNHE)
    OPTIONS = (
        *(STAKE, START, word.CAP, word.KONG_FED, word.KONG_ADDED, word.KONG_CONCEALED, word.SELF_DRAW_ADDS),
        *(word.FEEDER_PAYS, word.KONG_TRANSFER, word.XUELIU, word.PIG_PENALTY, word.PIG_PAYS),
        *dict.fromkeys(_SWITCH_OF.values()),
    )
    PATTERNS = PATTERNS
    COMPOUNDS = COMPOUNDS
    REQUIREMENTS = REQUIREMENTS

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        if pattern.id == "zimo":
            return pattern if self.options[word.SELF_DRAW_ADDS] == "fan" else None
        return pattern if pattern.id not in _SWITCH_OF or self.options[_SWITCH_OF[pattern.id]] else None

    def check(self, win: Win) -> None:
        facts = win.facts
        chinese.check_one_stated_form(win)
        if CHANKAN in facts and WALL_END in facts:
            raise not_both("chankan", "wall-end")
        if OUT in facts:
            self._check_who_is_out(win)
        if NAMED in facts:
            _check_fours(win)
        if facts[word.KONGS_ARE_PAID]:
            return
        written = _kongs_of(win)
        kongs.check_owners_are_in(written, facts[OUT])
        kongs.check_late(written, facts[word.LATE])
        kongs.check_feeders_are_named(written)
        if word.GANGPAO in facts and self.options[word.KONG_TRANSFER] and not _kong_before_discard(win):
            assert win.discarder is not None
            raise kongs.nothing_to_hand_on(win.discarder)

    def _check_who_is_out(self, win: Win) -> None:
        if self.options[word.XUELIU]:
            raise conflict(tr("With `xueliu` nobody leaves the hand. Take out `out:`."))
        if not win.losers:
            raise conflict(tr("The third win ends a hand, so `out:` lists at most two players."))
        for payer in (win.discarder, self._paying_feeder(win)):
            if payer is not None and payer in win.facts[OUT]:
                raise conflict(has_left(payer))

    def claimed(self, win: Win) -> tuple[str, ...]:
        named = win.facts[NAMED]
        implied = ["pengpeng"] * implies_all_pungs(named) + ["rinshan"] * (RINSHAN in win.facts)
        return (*named, *(id for id in implied if id not in named))

    def _paying_feeder(self, win: Win) -> int | None:
        kong = chinese.kong_behind_rinshan(win) if self.options[word.FEEDER_PAYS] else None
        return None if kong is None else win.melds[kong].feeder

    def held(self, view: View) -> list[Hit]:
        hits = super().held(view)
        return hits if self._paying_feeder(view.win) is None else [hit for hit in hits if hit.pattern.id != "zimo"]

    def select(self, held: list[Hit]) -> Chosen:
        return chinese.plain_only_alone(held, "pinghu")

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        return chinese.doubled_by_fan(view, hits, dropped, self.options[word.CAP])

    def pay(self, value: Value) -> Settlement:
        win, working = value.view.win, chinese.doubling_steps(value)
        payers, amount, why = win.losers, value.base, ""
        if win.discarder is not None:
            payers = (win.discarder,)
        elif (feeder := self._paying_feeder(win)) is not None:
            payers = (feeder,)
            working.append(chinese.about(feeder, _FED_THE_KONG))
        elif self.options[word.SELF_DRAW_ADDS] == "base":
            amount, why = amount + 1, f"{amount} + 1"
            working.append(phrase("On a self-draw, everyone still in pays a share and 1 more."))
        transfers = [chinese.staked(payer, win.seat, amount, self.options, why) for payer in payers]
        if not win.facts[word.KONGS_ARE_PAID]:
            for kong in _kongs_of(win):
                paid, remark = self._for_kong(kong, win)
                transfers += paid
                working += [remark] if remark else []
        return Settlement(tuple(transfers), tuple(working))

    def _for_kong(self, kong: Meld, win: Win) -> tuple[list[Transfer], Phrase | None]:
        """The payments, or why there are none."""
        if kong.tiles[0] in win.facts[word.LATE]:
            return [], phrase("{meld} was added late, and earns nothing.", meld=Phrase(kongs.kong_text, kong))
        paid = kongs.price_of(kong, sorted((win.seat, *win.losers)), self.options)
        if word.GANGPAO not in win.facts or kong != _kong_before_discard(win):
            return paid, None
        if self.options[word.KONG_TRANSFER]:
            return paid + kongs.handed_on(kong, paid, [win.seat]), None
        return [], phrase("{meld} led to the winning discard, and earns nothing.", meld=Phrase(kongs.kong_text, kong))


def _kongs_of(win: Win) -> list[Meld]:
    return [*(meld._replace(owner=win.seat) for meld in win.melds if meld.kind in KONGS), *win.others]


def _kong_before_discard(win: Win) -> Meld | None:
    return next((kong for kong in reversed(win.others) if kong.owner == win.discarder), None)


def _check_fours(win: Win) -> None:
    """An outline says that a hand has kongs and roots, but not how many fit."""
    named, written = win.facts[NAMED], len(kongs.kongs_among(win.melds))
    made, roots = max(named.count("gang"), written), named.count("gen")
    has_two_kinds = {"qidui", "qingyise", "yaojiu"} <= {*named}  # the 1s and 9s of one suit are only eight tiles
    if has_two_kinds or (roots and made + roots > _MOST_FOURS) or made + len(win.melds) - written > 4:
        raise conflict(tr("One hand has no room for so many kongs, melds and sets of four alike. Check `as:`."))
