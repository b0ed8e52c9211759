"""Words that cannot be true of a riichi hand."""

from scorer.model.errors import HandError
from scorer.model.hand import KONGS, Win
from scorer.model.phrases import later
from scorer.model.tiles import EAST, FIVES, KIND, WHITE
from scorer.notation.words import CHANKAN, IS_FIRST_TURN, NAMED, RINSHAN, WALL_END
from scorer.regions.riichi import options as option
from scorer.regions.riichi import words as word
from scorer.regions.riichi.points import base_points, liable_patterns, limit_name
from scorer.regions.riichi.words import AKA, DISCARDS, DORA, IND, IPPATSU, RIICHI, URA, URA_IND
from scorer.regions.riichi.yaku import dora_after
from scorer.rules.options import Options
from scorer.rules.refusals import conflict, impossible, not_both
from scorer.text.language import tr

_MOST_INDICATORS = 5
_NEED_RIICHI = (IPPATSU, URA_IND, URA)
_NEVER_TOGETHER = ((IPPATSU, RINSHAN), (RINSHAN, WALL_END), (CHANKAN, WALL_END))
_RARE_WORDS = frozenset([*_NEED_RIICHI, WALL_END, DORA, AKA, DISCARDS, word.IS_CLOSED, word.YAKUHAI])


def check_words(win: Win, kinds: frozenset[int]) -> None:
    facts = win.facts
    if not win.closed and RIICHI in facts:
        raise conflict(tr("Riichi needs a hand with no open meld. A concealed kong is written (1111p)."))
    if _RARE_WORDS.isdisjoint(facts) and len(facts[IND]) <= _MOST_INDICATORS:
        return
    if facts[word.IS_CLOSED] is False and (RIICHI in facts or facts[IS_FIRST_TURN]):
        raise conflict(tr("Riichi and a win on the first turn need a closed hand. Take out `open`."))
    if facts[word.IS_CLOSED] not in (None, win.closed) and (win.tiles or not win.closed):
        raise conflict(tr("The melds show whether the hand is open. Take out `open` or `menzen`, or mend the melds."))
    if word.YAKUHAI in facts and win.tiles:
        _check_yakuhai(win)
    for each in _NEED_RIICHI:
        if each in facts and RIICHI not in facts:
            raise conflict(tr("`{word}` needs `riichi`. Add that, or take this out.", word=each.name))
    if max(len(facts[IND]), len(facts[URA_IND])) > _MOST_INDICATORS:
        raise conflict(tr("There are at most five indicators of each kind."))
    for one, other in _NEVER_TOGETHER:
        if one in facts and other in facts:
            raise not_both(one.name, other.name)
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
        raise conflict(
            tr("`pao:` is for big three dragons, big four winds or a stated yakuman (four kongs by option).")
        )


def check_possible(win: Win) -> None:
    for dora in (DORA, URA):
        if isinstance(count := win.facts.get(dora), int) and count > 4 * _MOST_INDICATORS:
            message = later("Five indicators give at most 20 dora. For a tile, add its suit, as in `{word}:3p`.")
            raise impossible(tr(message, word=dora))
    if win.melds and (fu := win.facts.get(word.FU)) in (20, 25):
        raise impossible(tr("{fu} fu is a hand with no meld. Check the fu, or take out the melds.", fu=fu))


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
    if limit and han:
        # 3 or 4 han can be mangan without the fu being said.
        reached = base_points(han, fu or (70 if han > 2 else 30), options)[1]
        if reached != limit:
            raise conflict(tr("{han} han is not {limit}. Give only one of them.", han=han, limit=limit_name(limit)))
    if not limit and han is None:
        raise HandError("missing", tr("Fu need their han, as in `3han 40fu`."))
    if not limit and han is not None and han < 5 and fu is None:
        raise HandError("missing", tr("Under 5 han the fu matter. Add them, as in `{han}han 30fu`.", han=han))
