"""What a hand is worth, and who pays it."""

from collections.abc import Iterator
from decimal import Decimal

from scorer.model.amounts import Amount, shown, tidy
from scorer.model.hand import Meld, Win
from scorer.model.payments import HAND, LIABILITY, Reason, Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import WHITE
from scorer.notation.words import CHANKAN
from scorer.notation.writer import write_meld
from scorer.regions import chinese
from scorer.regions.hongkong.words import DISCARDER_PAYS_ALL, DOUBLING, PAO, ROB_AS_SELF_DRAW
from scorer.regions.hongkong_taiwan.words import SHARED_DISCARD
from scorer.rules.options import Options
from scorer.text.display import draw
from scorer.text.language import phrase, tr

_ALWAYS_DOUBLES_TO = 4  # fan


def worth(fan: int, options: Options) -> int:
    beyond = fan - _ALWAYS_DOUBLES_TO
    if beyond <= 0 or options[DOUBLING] == "full":
        return 1 << fan
    if options[DOUBLING] == "banded":
        return 16 << min(beyond // 3, 2)
    return (24 if beyond % 2 else 16) << beyond // 2


def share(payer: int, payee: int, whole: int, parts: int, options: Options, reason: Reason = HAND) -> Transfer:
    amount: Amount = tidy(Decimal(whole) / parts) if whole % parts else whole // parts
    return chinese.staked(payer, payee, amount, options, f"{shown(whole)} ÷ {parts}" if parts > 1 else "", reason)


def _liable_melds(win: Win) -> list[tuple[Meld, str]]:
    """The melds whose feeder would pay a self-draw alone, the latest first, each with the reason."""
    opened = [meld for meld in win.melds if meld.is_open]
    dragons = [meld for meld in opened if meld.tiles[0] >= WHITE]
    found = {}
    if len(opened) == 4:
        found[opened[-1]] = later("{seat} fed the fourth open meld, and pays all three shares.")
    if len(dragons) == 3:
        found[dragons[-1]] = later("{seat} fed the third set of dragons, and pays all three shares.")
    return list(found.items())


def _liable_for_self_draw(win: Win) -> tuple[int | None, str]:
    if PAO in win.facts:
        return win.facts[PAO], later("{seat} is named as liable, and pays all three shares.")
    feeders = ((chinese.feeder_of(meld, win.seat), why) for meld, why in _liable_melds(win))
    return next(((feeder, why) for feeder, why in feeders if feeder is not None), (None, ""))


def _is_paid_as_self_draw(win: Win, options: Options) -> bool:
    return win.discarder is None or (CHANKAN in win.facts and options[ROB_AS_SELF_DRAW])


def _discarder_pays_all(win: Win, options: Options) -> bool:
    return options[DISCARDER_PAYS_ALL] or win.facts[SHARED_DISCARD]


def settlement(win: Win, whole: int, options: Options) -> Settlement:
    if win.discarder is None or _is_paid_as_self_draw(win, options):
        liable, why = _liable_for_self_draw(win) if win.discarder is None else (win.discarder, chinese.ROBBED)
        halves = [share(payer, win.seat, whole, 2, options) for payer in win.losers]
        working: tuple[Phrase, ...] = (phrase("Each share is half of that."),)
        if liable is None:
            return Settlement(tuple(halves), working)
        return Settlement(chinese.paid_by(liable, halves), (*working, chinese.about(liable, why)))
    if _discarder_pays_all(win, options):
        return Settlement((share(win.discarder, win.seat, whole, 1, options),))
    if (liable := win.facts[PAO]) is not None:
        named = chinese.about(liable, later("{seat} is named as liable, and pays the whole worth."))
        return Settlement((share(liable, win.seat, whole, 1, options, LIABILITY),), (named,))
    shares = (share(payer, win.seat, whole, 2 if payer == win.discarder else 4, options) for payer in win.losers)
    return Settlement(tuple(shares), (phrase("The discarder pays half of that, and the others a quarter each."),))


def notes_on_liability(win: Win, options: Options) -> Iterator[str]:
    if PAO not in win.facts:
        for meld, _ in _liable_melds(win) if win.discarder is None else ():
            if chinese.feeder_of(meld, win.seat) is not None:
                break
            yield tr("{meld} names no feeder with @, so it makes nobody liable.", meld=write_meld(meld, draw))
    elif win.discarder is not None and (_is_paid_as_self_draw(win, options) or _discarder_pays_all(win, options)):
        yield tr("`pao:` changes nothing here, since whoever gave the tile pays everything.")
    elif win.facts[PAO] is None:
        yield tr("`pao:none` waives any liability.")
