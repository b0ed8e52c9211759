"""Riichi as a rule set: words that cannot be true, a win stated by its yaku, and the steps to a value."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from scorer.model.errors import HandError, SettingError, WorthTooLittle
from scorer.model.hand import DEALER, KONGS, Hand, Win
from scorer.model.memo import remembered
from scorer.model.payments import Settlement
from scorer.model.phrases import later
from scorer.model.tiles import EAST, FIVES, KIND, KINDS, NORTH, RED_FIVES, WHITE, WINDS
from scorer.notation.words import CHANKAN, IS_FIRST_TURN, NAMED, RENHOU, RINSHAN, ROUND, SEAT, WALL_END, AnyWord
from scorer.readings.search import changed, waits_by_shape
from scorer.readings.shapes import Forms
from scorer.regions.riichi import options as option
from scorer.regions.riichi import points, yaku
from scorer.regions.riichi import words as word
from scorer.regions.riichi.points import LIMITS, MOST_HAN, YAKUMAN_BASE, base_points, liable_patterns, limit_name
from scorer.regions.riichi.words import AKA, DISCARDS, DORA, FU, IND, IPPATSU, IS_CLOSED, RIICHI, URA, URA_IND, YAKUHAI
from scorer.regions.riichi.yaku import NOT_YAKU, VALUE_HONOURS, YAKUMAN, dora_after
from scorer.rules.base import Rules, Value, conflict, impossible, not_both
from scorer.rules.needs import View
from scorer.rules.options import Options
from scorer.rules.patterns import NO_CALLED_CHOW, Chosen, Dropped, Hit, Pattern, Requirement, named_hits, only_highest
from scorer.text.display import draw_each
from scorer.text.language import listed, local_name, sentences, tr

_MOST_INDICATORS = 5
_FURITEN = later("Furiten: the hand waits on {waits}, and the winner has discarded {thrown}. Only `tsumo` can win.")
_NEED_RIICHI = (IPPATSU, URA_IND, URA)
_NEVER_TOGETHER = ((IPPATSU, RINSHAN), (RINSHAN, WALL_END), (CHANKAN, WALL_END))
_RARE_WORDS = frozenset([*_NEED_RIICHI, WALL_END, DORA, AKA, DISCARDS, word.IS_CLOSED, word.YAKUHAI])


def check_words(win: Win, kinds: frozenset[int]) -> None:
    facts = win.facts
    if not win.closed and RIICHI in facts:
        raise conflict(tr("Riichi needs a hand with no open meld. A concealed kong is written (1111p)."))
    if _RARE_WORDS.isdisjoint(facts) and len(facts.get(IND) or ()) <= _MOST_INDICATORS:
        return
    if facts[word.IS_CLOSED] is False and (RIICHI in facts or facts[IS_FIRST_TURN]):
        raise conflict(tr("Riichi and a win on the first turn need a closed hand. Take out `open`."))
    if facts[word.IS_CLOSED] not in (None, win.closed) and (win.tiles or not win.closed):
        raise conflict(tr("The melds show whether the hand is open. Take out `open` or `menzen`, or mend the melds."))
    if word.YAKUHAI in facts and win.tiles:
        _check_yakuhai(win)
    for each in _NEED_RIICHI:
        if each in facts and RIICHI not in facts:
            raise conflict(tr("`{word}` needs `riichi`. Add that, or take this out.", word=each))
    if max(len(facts[IND]), len(facts[URA_IND])) > _MOST_INDICATORS:
        raise conflict(tr("There are at most five indicators of each kind."))
    for one, other in _NEVER_TOGETHER:
        if one in facts and other in facts:
            raise not_both(one, other)
    if DISCARDS in facts and facts[IS_FIRST_TURN]:
        raise conflict(tr("A win on the first turn comes before any discard. Take out `discards:`."))
    for indicators, dora in ((IND, DORA), (URA_IND, URA)):
        if indicators in facts and dora in facts:
            shown, named = sorted(dora_after(kinds)[tile] for tile in facts[indicators]), facts[dora]
            if isinstance(named, int) or shown != [KIND[tile] for tile in named]:
                raise conflict(tr("Give either `{one}:` or `{other}:`, not both.", one=indicators, other=dora))
    if AKA in facts and win.tiles:
        if any(win.held[42:]):
            raise conflict(tr("The hand already shows its red fives as 0. Take out `aka:`."))
        if facts[AKA] > sum(win.held[five] for five in FIVES):
            raise conflict(tr("`aka:` counts more red fives than the hand has fives."))


def _check_yakuhai(win: Win) -> None:
    held = sum(win.held[kind] >= 3 for kind in (EAST + win.seat, EAST + win.round, *range(WHITE, 34)))
    if win.facts[word.YAKUHAI] > held:
        raise conflict(tr("The tiles have {han} han of value honours. Check `seat:` and `round:`.", han=held))


def check_liability(win: Win, options: Options) -> None:
    has_four_kongs = options[option.PAO_FOUR_KONGS] and sum(meld.kind in KONGS for meld in win.melds) == 4
    is_shown = min(win.held[WHITE:34]) >= 3 or min(win.held[EAST:WHITE]) >= 3 or has_four_kongs
    is_said = win.facts[word.LIMIT] == "yakuman" or {*win.facts[NAMED]} & {*liable_patterns(options)}
    if not (is_shown or is_said):
        message = tr("`pao:` is for big three dragons, big four winds or a stated yakuman (four kongs by option).")
        raise conflict(message)


def check_stated(win: Win, options: Options) -> None:
    han, fu, limit = win.facts[word.HAN], win.facts[word.FU], win.facts[word.LIMIT]
    others = [each.name for each in (word.POINTS, NAMED) if each in win.facts]
    if len(others) > 1 or (others and (han is not None or limit)) or (word.POINTS in win.facts and fu is not None):
        raise conflict(tr("Give the value once: as han and fu, a limit, `as:` or `points:`."))
    if han == 0 or win.facts[word.YAKUMAN_COUNT] == 0:
        raise conflict(tr("A win has at least 1 han."))
    if fu is not None and fu != 25 and (fu % 10 or not 20 <= fu <= 170):
        raise conflict(tr("Fu are 20, 25, or 30 to 170 in tens. Round {fu} up to the next ten.", fu=fu))
    if fu == 20 and (win.discarder is not None or han == 1):
        raise conflict(tr("20 fu is a self-drawn pinfu, so it needs `tsumo` and 2 han. An open hand has 30 fu."))
    if fu == 25 and han is not None and han < (3 if win.discarder is None else 2):
        raise conflict(tr("25 fu is seven pairs, so it needs 2 han, or 3 on a self-draw."))
    if others:
        return
    # 3 or 4 han can be mangan without the fu being said.
    if limit and han and base_points(han, fu or (70 if han > 2 else 30), options)[1] != limit:
        raise conflict(tr("{han} han is not {limit}. Give only one of them.", han=han, limit=limit_name(limit)))
    if not limit and han is None:
        raise HandError("missing", tr("Fu need their han, as in `3han 40fu`."))
    if not limit and han is not None and han < 5 and fu is None:
        raise HandError("missing", tr("Under 5 han the fu matter. Add them, as in `{han}han 30fu`.", han=han))


_MOST_YAKUHAI = 5
_SHOUSANGEN_DRAGONS = 2
_DRAGONS = ("haku", "hatsu", "chun")


def ways_held(view: View, rules: Rules) -> Iterator[list[Hit]]:
    """The yaku of a closed hand and of an open one, as far as the line leaves both possible."""
    facts = view.facts
    if not all(isinstance(facts[each], int) for each in (DORA, URA)) or IND in facts or URA_IND in facts:
        raise conflict(tr("With no tiles, give the dora as a count, as in `dora:2`."))
    switches = {"ippatsu": option.IPPATSU_COUNTS, "ura-dora": option.URA_COUNTS}
    idle = [id for id, switch in switches.items() if not view.options[switch]]  # but they may still be said
    hits = named_hits(view, rules.patterns, (each for each in rules.PATTERNS if each.id not in idle))
    if unnamed := _unnamed_yakuhai(view, [hit.pattern.id for hit in hits]):
        hits.append(Hit(VALUE_HONOURS, unnamed))
    # `tsumo` alone does not say that the hand is closed.
    telling = (hit.pattern for hit in hits if hit.pattern.id != "menzen-tsumo" or view.names(hit.pattern.id))
    needs_closed = [each for each in telling if not each.worth(closed=False)]
    said = facts.get(IS_CLOSED, None if view.closed else False)
    if needs_closed and said is False:
        raise conflict(tr("{name} needs a hand with no open meld.", name=local_name(needs_closed[0].names)))
    for closed in [True] if needs_closed else [True, False] if said is None else [said]:
        worths = ((hit, hit.pattern.worth(closed)) for hit in hits)
        yield [hit if worth == hit.pattern.value else Hit(hit.pattern, worth) for hit, worth in worths if worth]


def _unnamed_yakuhai(view: View, held: list[str]) -> int:
    """What `yakuhai:` counts beyond the pungs that the melds show."""
    count = view.facts[YAKUHAI]
    if count > _MOST_YAKUHAI:
        raise conflict(tr("Value honours give at most {most} han.", most=_MOST_YAKUHAI))
    count -= sum(id in held and not view.names(id) for id in (*_DRAGONS, "seat-wind", "round-wind"))
    # The two dragon pungs of shousangen count too, whether or not they are said.
    return max(count, _SHOUSANGEN_DRAGONS - sum(map(held.count, _DRAGONS)) if "shousangen" in held else 0, 0)


def fu_of(view: View) -> int | None:
    named, said = view.facts[NAMED], view.facts[FU]
    implied = (20 if view.self_draw else 30) if "pinfu" in named else 25 if "chiitoitsu" in named else None
    if implied and said not in (None, implied):
        raise conflict(tr("These yaku make it {fu} fu. Take out `{said}fu`.", fu=implied, said=said))
    if not implied and said in (20, 25):
        raise conflict(tr("20 fu needs pinfu, and 25 fu needs seven pairs. Name that yaku too."))
    return implied or said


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


@remembered
def _summed(hits: tuple[Hit, ...]) -> tuple[int, int, bool, bool]:
    """The han, the number of yakuman, whether there is a yaku, and whether pinfu is one."""
    worth = {hit.pattern.id: hit.value // YAKUMAN for hit in hits if hit.pattern.id not in NOT_YAKU}
    return sum(hit.value for hit in hits), sum(worth.values()), bool(worth), "pinfu" in worth


def _no_yaku(value: Value) -> HandError:
    view, words, advice = value.view, "", ""
    dora = tr("Dora alone do not count.") if value.hits else ""
    if view.closed:
        words = tr("If riichi was declared or the tile self-drawn, add `riichi` or `tsumo`.")
    if view.pung_kinds & WINDS and not (SEAT in view.facts and ROUND in view.facts):
        advice = tr("If a wind pung should count, give `seat:` and `round:`.")
    elif not view.closed:
        advice = tr("An open hand needs one such as tanyao, a pung of value honours, or honitsu.")
    message = sentences(tr("The hand is complete, but has no yaku."), dora, words, advice)
    return WorthTooLittle("no-yaku", message, hint=words)


class Riichi(Rules):
    BONUS = NOT_YAKU
    EXCLUDED_STILL_HOLD = True
    FORMS = Forms()
    WORDS: ClassVar[tuple[AnyWord, ...]] = word.WORDS
    OPTIONS = option.OPTIONS
    FALSE_WIN = option.FALSE_WIN
    PATTERNS: ClassVar[tuple[Pattern, ...]] = yaku.YAKU + yaku.KINDS_OF_DORA
    REQUIREMENTS: ClassVar[tuple[Requirement, ...]] = (
        Requirement(later("thirteen orphans and `rob-concealed:on`, to rob a concealed kong"), _may_rob, False),
    )

    def __init__(self, options: Mapping[str, object], values: Mapping[str, int | None]) -> None:
        super().__init__(options, values)
        self.tiles |= {red for red in RED_FIVES if KIND[red] in self.tiles and self.options[option.RED_FIVES]}
        self._has_kan_dora, uma = self.options[option.KAN_DORA], self.options[option.UMA]
        if (places := len(uma if isinstance(uma, tuple) else uma.lists[0])) > 2 and places != self.PLAYERS:
            message = tr("`uma` needs one number for each of the {count} places.", count=self.PLAYERS)
            raise SettingError("conflict", message)

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        if pattern.id in yaku.DOUBLE_YAKUMAN and self.options[option.DOUBLE_YAKUMAN]:
            return replace(pattern, value=2 * YAKUMAN)
        if pattern.id == "tanyao" and not self.options[option.OPEN_TANYAO]:
            return replace(pattern, open_value=0)
        return super()._under_options(pattern)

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
        check_words(win, self.forms.kinds)
        if not self._has_kan_dora:
            shown = (win.facts[IND], win.facts[URA_IND], win.facts[DORA], win.facts[URA])
            if any(isinstance(tiles, tuple) and len(tiles) > 1 for tiles in shown):
                raise conflict(tr("These rules have no kan dora, so there is only one indicator."))
        if word.PAO in win.facts:
            check_liability(win, self.options)
        if not win.tiles:
            check_stated(win, self.options)

    def check_possible(self, win: Win) -> None:
        for dora in (DORA, URA):
            if dora in win.facts and isinstance(count := win.facts[dora], int) and count > 4 * _MOST_INDICATORS:
                message = later("Five indicators give at most 20 dora. For a tile, add its suit, as in `{word}:3p`.")
                raise impossible(tr(message, word=dora))
        if win.melds and (fu := win.facts.get(word.FU)) in (20, 25):
            raise impossible(tr("{fu} fu is a hand with no meld. Check the fu, or take out the melds.", fu=fu))

    def claimed(self, win: Win) -> list[Pattern]:
        named = super().claimed(win)
        return [*named, VALUE_HONOURS] if win.facts[YAKUHAI] else named

    def check_furiten(self, win: Win) -> None:
        if word.DISCARDS not in win.facts or not win.tiles:
            return
        waits = waits_by_shape(changed(win.concealed, remove=[KIND[win.tiles[-1]]]), len(win.melds), self.forms)
        if thrown := waits.intersection(KIND[tile] for tile in win.facts[word.DISCARDS]):
            raise HandError("furiten", tr(_FURITEN, waits=draw_each(sorted(waits)), thrown=draw_each(sorted(thrown))))

    def shortfall(self, value: Value) -> HandError | None:
        return None if value.rank[0] else _no_yaku(value)

    def _sought(self, closed: bool) -> Iterable[Hit]:
        return (Hit(each, each.worth(closed)) for each in self.patterns.values() if each.worth(closed))

    def held(self, view: View) -> list[Hit]:
        return self._finder(view.closed)(view) if view.reading else []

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
        return self._best(view, hits, dropped) if RENHOU in view.facts else self._counted(view, hits, dropped)

    def _best(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        """Renhou stands alone, unless the other yaku are worth as much."""
        renhou = [hit for hit in hits if hit.pattern.id == "renhou" and hit.value < YAKUMAN]
        others = [hit for hit in hits if hit not in renhou]
        usual = self._counted(view, others, dropped)
        if not renhou:
            return usual
        alone = self._counted(view, renhou, dropped + [Dropped(hit, renhou[0].pattern) for hit in others])
        return alone if alone.rank[:2] > usual.rank[:2] else usual

    def _counted(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        han, yakuman, has_yaku, pinfu = _summed(tuple(hits))
        if yakuman:
            base = yakuman * YAKUMAN_BASE
            return Value((True, base, True, han, 0), view, hits, dropped, base, han, "yakuman")
        fu, items = points.rounded_fu(points.fu_items(view, pinfu), view.closed) if view.reading else (fu_of(view), ())
        base, limit = base_points(han, fu or 0, self.options)
        return Value((has_yaku, base, False, han, fu or 0), view, hits, dropped, base, han, limit, fu, items)

    def _named(self, view: View) -> Value:
        values = [self._best(view, *self.select(held)) for held in ways_held(view, self)]
        wins = [value for value in values if value.rank[0]] or values[:1]
        if len({value.base or value.fan for value in wins}) > 1:
            raise HandError("missing", tr("These yaku pay less in an open hand. Add `open` or `menzen`."))
        if wins[-1].rank[0] and not wins[-1].base:
            message = later("These yaku make {han} han, so the fu matter. Add them, as in `30fu`.")
            raise HandError("missing", tr(message, han=wins[-1].fan or 0))
        return wins[-1]

    def _paying(self, view: View, payout: word.Payout) -> word.Way:
        """Of the values that pay this, the one with the most han."""
        to_dealer = view.win.seat == DEALER
        for way in sorted(word.ways_to(payout, to_dealer), reverse=True):
            is_rounded_up = way.fu and way.base != base_points(way.han, way.fu, self.options)[0]
            if not is_rounded_up and way.base <= self._most_yakuman * YAKUMAN_BASE:
                return way
        text = later("No hand pays the dealer {points}.") if to_dealer else later("No hand pays a non-dealer {points}.")
        near = listed(map(str, word.nearest_payouts(payout, to_dealer)))
        advice = tr("Give the payment before honba and sticks. The nearest are {points}.", points=near)
        raise HandError("conflict", sentences(tr(text, points=payout), advice))

    def least_fan(self, view: View, claimed: list[Hit]) -> int:
        words = (hit for hit in self._sought(closed=True) if hit.pattern.spoken and hit.pattern.id != "menzen-tsumo")
        said = [each for hit in words for each in hit.times(hit.pattern.holds(view)) if each.pattern.id != "renhou"]
        least = [Hit(hit.pattern, hit.pattern.open_value or hit.value) for hit in claimed if not hit.pattern.spoken]
        return min(super().least_fan(view, said + least), YAKUMAN)

    def most_fan(self, value: Value) -> int | None:
        if payout := value.view.facts[word.POINTS]:
            return self._paying(value.view, payout).han
        return value.fan if word.HAN in value.view.facts or not value.limit else MOST_HAN[value.limit]

    @cached_property
    def _most_yakuman(self) -> int:
        worth = {id: pattern.value // YAKUMAN for id, pattern in self.patterns.items() if id not in NOT_YAKU}
        together = [max(worth.get(id, 0) for id in either.split()) for either in _FULLEST_HAND]
        promoted = [worth.get(each.id, 0) for each in self.PATTERNS if each.value < YAKUMAN]  # by a house
        return max(1, *worth.values(), sum(together + promoted) if self.options[option.STACK_YAKUMAN] else 0)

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
    PATTERNS = (*Riichi.PATTERNS, yaku.KITA_DORA)
    REQUIREMENTS = (*Riichi.REQUIREMENTS, NO_CALLED_CHOW)

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        return None if pattern.id == "sanshoku-doujun" else super()._under_options(pattern)  # no chow of characters
