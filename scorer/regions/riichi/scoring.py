"""Riichi as a rule set: its declarations joined to the steps from a reading to its points."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any, ClassVar

from scorer.amounts import Amount, shown
from scorer.errors import HandError
from scorer.hand import Hand, Win
from scorer.notation.words import Word
from scorer.readings.search import changed, waits_by_shape
from scorer.readings.shapes import Forms, Reading
from scorer.regions.riichi import checks, fu, points, words, yaku
from scorer.regions.riichi.flow import RiichiFlow
from scorer.regions.riichi.points import LIMITS, YAKUMAN_BASE
from scorer.regions.riichi.yaku import DORA, DOUBLE_YAKUMAN, KITA, NOT_YAKU, YAKU, YAKUMAN, RiichiView, SanmaView
from scorer.rules.base import RARE_WINS, DrillWords, Rules
from scorer.rules.declarations import NO_CALLED_CHOW, Chart, Dropped, Hit, Pattern, Requirement, Slip, Transfer, Value
from scorer.rules.patterns import only_highest, without_excluded
from scorer.rules.view import View
from scorer.text.display import draw_each, seat_name, seat_word
from scorer.text.language import later, tr, with_aside
from scorer.tiles import EAST, KIND, KINDS, NORTH, RED_FIVES, WHITE

_Tests = list[tuple[Callable[[View], Any], Hit]]


def _may_rob(view: View) -> bool:
    if "robbed" not in view.facts:
        return True
    is_orphans = view.form == "orphans" if view.reading else view.facts.get("limit") == "yakuman"
    return is_orphans and bool(view.options["rob-concealed"])


class Riichi(Rules):
    TAKES_NAMED_PATTERNS = False
    FLOW = RiichiFlow
    UNIT = later("Han")
    VIEW: ClassVar[type[RiichiView]] = RiichiView
    WORDS: ClassVar[tuple[Word, ...]] = words.WORDS
    OPTIONS = words.OPTIONS
    PATTERNS: ClassVar[tuple[Pattern, ...]] = YAKU + DORA
    REQUIREMENTS: ClassVar[tuple[Requirement, ...]] = (
        Requirement(later("thirteen orphans and `rob-concealed:on`, to rob a concealed kong"), _may_rob, False),
    )
    BONUS = NOT_YAKU
    CHARTS = tuple(
        chart
        for seat, by_han, by_limit in (
            ("non-dealer", later("Non-dealer: on a discard (self-drawn)"), later("Non-dealer: limits")),
            ("dealer", later("Dealer: on a discard (self-drawn)"), later("Dealer: limits")),
        )
        for chart in (
            Chart(by_han, [f"{fu}fu" for fu in (20, 25, *range(30, 120, 10))], seat, ["1han", "2han", "3han", "4han"]),
            Chart(by_limit, list(reversed(LIMITS)), seat),
        )
    )
    DRILL_WORDS: ClassVar[DrillWords] = (
        (0.5, "riichi"),
        (0.1, "riichi ippatsu"),
        (0.003, "double-riichi"),
        (1, "ind:{indicators}"),
        (0.15, "riichi uraind:{ura}"),
        *RARE_WINS,
    )

    def under_options(self, pattern: Pattern) -> Pattern | None:
        if pattern.id in DOUBLE_YAKUMAN and self.options["double-yakuman"]:
            return pattern._replace(value=2 * YAKUMAN)
        if pattern.id == "tanyao" and not self.options["open-tanyao"]:
            return pattern._replace(open_value=0)
        switch = {"renhou": "renhou-mangan", "aka-dora": "red-fives"}.get(pattern.id)
        return None if switch and not self.options[switch] else pattern

    def wanted_instead(self, pattern: str, value: int) -> str:
        return tr("under 13, or 13 for each yakuman") if value > YAKUMAN and value % YAKUMAN else ""

    def winning_forms(self) -> Forms:
        return Forms(
            seven_pairs="chiitoitsu" in self.patterns,
            orphans="kokushi" in self.patterns or "kokushi-13" in self.patterns,
        )

    def tile_set(self) -> frozenset[int]:
        reds = RED_FIVES if self.options["red-fives"] else ()
        return self.forms.kinds | {tile for tile in reds if KIND[tile] in self.forms.kinds}

    def check_tiles(self, hand: Hand, facts: Mapping[str, Any]) -> None:
        if facts.get("aka") and not self.options["red-fives"]:
            raise HandError("tile-not-in-set", tr("These rules have no red fives. Add `red-fives:on` to use them."))

    def check(self, win: Win) -> None:
        checks.check_words(win, self.VIEW.dora_after)
        if "pao" in win.facts:
            checks.check_liability(win, self.options)
        if not win.tiles:
            checks.check_stated(win, self.options)

    def check_furiten(self, win: Win) -> None:
        if "discards" not in win.facts or not win.tiles:
            return
        waits = waits_by_shape(changed(win.concealed, remove=[KIND[win.tiles[-1]]]), len(win.melds), self.forms)
        if thrown := waits.intersection(KIND[tile] for tile in win.facts["discards"]):
            message = tr(
                "Furiten: the hand waits on {waits}, and the winner has discarded {thrown}. Only `tsumo` can win.",
                waits=draw_each(sorted(waits)),
                thrown=draw_each(sorted(thrown)),
            )
            raise HandError("furiten", message)

    def shortfall(self, value: Value) -> HandError | None:
        if value.rank[0]:
            return None
        if value.view.closed:
            hint = tr(
                "Dora alone do not count. If riichi was declared or the tile self-drawn, add `riichi` or `tsumo`."
            )
        else:
            hint = tr("Dora alone do not count. If a wind pung should count, give `seat:` and `round:`.")
        return HandError("no-yaku", tr("The hand is complete, but has no yaku. {hint}", hint=hint))

    def view(self, win: Win, reading: Reading | None) -> View:
        return self.VIEW(win, reading, self)

    @cached_property
    def _tests(self) -> Callable[[bool, tuple[bool, ...]], _Tests]:
        """The predicates worth trying on a reading with these traits, each with its hit ready made."""

        @cache
        def tests(closed: bool, traits: tuple[bool, ...]) -> _Tests:
            skipped = yaku.ruled_out(traits)
            hits = (
                Hit(pattern, pattern.value if closed or pattern.open_value is None else pattern.open_value)
                for pattern in self.patterns.values()
            )
            return [(hit.pattern.holds, hit) for hit in hits if hit.value and hit.pattern.id not in skipped]

        return tests

    def held(self, view: View) -> list[Hit]:
        hits = []
        for holds, hit in self._tests(view.closed, yaku.traits(view)) if view.reading else ():
            if times := holds(view):
                hits.append(hit if times == 1 else Hit(hit.pattern, hit.value * times))
        return hits

    def select(self, held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
        for hit in held:
            if hit.pattern.excludes or hit.value >= YAKUMAN:
                break
        else:
            return held, []
        hits, dropped = without_excluded(held)
        yakuman = [hit for hit in hits if hit.pattern.value >= YAKUMAN and hit.pattern.id not in NOT_YAKU]
        if not yakuman:
            return hits, dropped
        if not self.options["stack-yakuman"]:
            yakuman = only_highest(yakuman)[0]
        return yakuman, dropped + [Dropped(hit, yakuman[0].pattern) for hit in hits if hit not in yakuman]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        if view.reading is None:
            return self._stated(view)
        if "renhou" in view.facts and (renhou := [hit for hit in hits if hit.pattern.id == "renhou"]):
            others = [hit for hit in hits if hit not in renhou]
            if renhou[0].value < YAKUMAN:
                alone = self._counted(view, renhou, dropped + [Dropped(hit, renhou[0].pattern) for hit in others])
                usual = self._counted(view, others, dropped)
                return alone if alone.rank[:2] > usual.rank[:2] else usual
        return self._counted(view, hits, dropped)

    def _counted(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        han = yakuman = 0
        has_yaku = pinfu = False
        for hit in hits:
            id, value = hit.pattern.id, hit.value
            han += value
            if id not in NOT_YAKU:
                has_yaku = True
                yakuman += value // YAKUMAN
                pinfu = pinfu or id == "pinfu"
        if yakuman:
            base = yakuman * YAKUMAN_BASE
            return Value((True, base, True, han, 0), view, hits, dropped, base, han, "yakuman")
        total, items = fu.rounded(fu.earned(view, pinfu), view.closed)
        base, limit = points.base_points(han, total, self.options)
        return Value((has_yaku, base, False, han, total), view, hits, dropped, base, han, limit, total, items)

    def _stated(self, view: View) -> Value:
        facts = view.facts
        stated_fu = facts.get("fu")
        if limit := facts.get("limit"):
            times = facts.get("yakuman-count", 1)
            stated_fu = None if limit == "yakuman" and "han" not in facts else stated_fu
            han, base = facts.get("han", LIMITS[limit][0] * times), LIMITS[limit][1] * times
        else:
            han = facts["han"]
            base, limit = points.base_points(han, stated_fu or 0, self.options)
        return Value((True,), view, [], [], base, han, limit, stated_fu)

    def transfers(self, value: Value) -> list[Transfer]:
        return points.transfers(value, self.PLAYERS)

    def working(self, value: Value) -> list[str]:
        return points.working(value, self.PLAYERS)

    def worth(self, value: Value) -> str:
        if value.base > YAKUMAN_BASE:
            return tr("{count} yakuman", count=value.base // YAKUMAN_BASE)
        if value.fu is None and value.limit and value.fan == LIMITS[value.limit][0]:
            return points.limit_name(value.limit)
        worth = tr("{han} han {fu} fu", han=value.fan, fu=value.fu) if value.fu else tr("{han} han", han=value.fan)
        return with_aside(worth, points.limit_name(value.limit)) if value.limit else worth

    def points_text(self, points: Amount) -> str:
        return tr("{amount} points", amount=shown(points))  # 点 in Chinese, where the other games say 分

    def stated(self, value: Value) -> list[str]:
        if value.base > YAKUMAN_BASE:
            return [f"{value.base // YAKUMAN_BASE}yakuman"]
        if value.fu is None and value.limit and value.fan == LIMITS[value.limit][0]:
            return [value.limit]
        return [f"{value.fan}han", f"{value.fu}fu"] if value.fu else [f"{value.fan}han"]

    def slips(self, value: Value) -> Iterable[Slip]:
        from scorer.regions.riichi.slips import slips

        return slips(value)

    def notes(self, value: Value) -> list[str]:
        if value.limit != "yakuman" or "pao" in value.view.facts:
            return super().notes(value)
        for kinds in (range(WHITE, 34), range(EAST, WHITE)):
            melds = [meld for meld in value.view.win.melds if meld.tiles[0] in kinds]
            if len(melds) == len(kinds) and (feeder := melds[-1].feeder) is not None:
                note = tr(
                    "{seat} fed the last set. If they are liable, add `pao:{letter}`.",
                    seat=seat_name(feeder),
                    letter=seat_word(feeder),
                )
                return [note, *super().notes(value)]
        return super().notes(value)


class Sanma(Riichi):
    PLAYERS = 3
    VIEW = SanmaView
    WORDS = (*Riichi.WORDS, words.KITA_WORD)
    PATTERNS = (*Riichi.PATTERNS, KITA)
    REQUIREMENTS = (*Riichi.REQUIREMENTS, NO_CALLED_CHOW)
    DRILL_WORDS = (*Riichi.DRILL_WORDS, (0.3, "kita:1"), (0.2, "kita:2"))

    def under_options(self, pattern: Pattern) -> Pattern | None:
        return None if pattern.id == "sanshoku-doujun" else super().under_options(pattern)  # no chow of characters

    def winning_forms(self) -> Forms:
        return super().winning_forms()._replace(kinds=frozenset(KINDS) - set(range(1, 8)))

    def also_visible(self, facts: Mapping[str, Any]) -> tuple[int, ...]:
        return (NORTH,) * min(int(facts.get("kita", 0)), 5)

    def can_draw_replacement(self, win: Win) -> bool:
        return bool(win.facts.get("kita"))
