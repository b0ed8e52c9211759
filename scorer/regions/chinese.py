"""What the Chinese games share: some words, and the ways in which shares are paid."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Any

from scorer.amounts import Amount, shown, to_cents
from scorer.errors import HandError
from scorer.hand import KONGS, Meld, Win
from scorer.notation.values import COUNT, COUNT_OR_TILES, SEATS, TILE
from scorer.notation.words import Word
from scorer.notation.writer import write_meld
from scorer.rules.declarations import Hit, Option, Reason, Transfer
from scorer.text.display import draw, seat_name
from scorer.text.language import later, local_name, tr, with_aside, with_detail

SEATS_AT_TABLE = range(4)

WILD = Word("wild", later("the wild tile"), "混 龙 财神 鬼", TILE, role="tiles")
FLOWERS = Word(
    "flowers",
    later("the flowers set aside, or a count"),
    "花 花牌",
    COUNT_OR_TILES._replace(example="3|125f"),
    role="visible tiles",
)
FAN = Word("fan", later("in place of the tiles: the fan, as in 8fan"), "番", COUNT, role="value")
TREASURE = Word("bao", later("the treasure tile"), "宝 宝牌", TILE, role="tiles")
READY = Word("ready", later("the losers who had declared ready"), "上听 报听", SEATS, role="losers")


def minimum(fan: int) -> Option:
    return Option("minimum", fan, COUNT, later("the fewest fan that may win"))


def check_one_stated_form(win: Win) -> None:
    if "fan" in win.facts and "as" in win.facts:
        raise HandError("conflict", tr("Give either the fan or `as:`, not both."))


def too_few_fan(fan: int, least: int) -> HandError:
    message = tr(
        "The hand has {fan} fan, which is {short} short of the minimum of {least}.",
        fan=fan,
        short=least - fan,
        least=least,
    )
    return HandError("below-minimum", message)


def nothing_counts() -> HandError:
    return HandError("below-minimum", tr("The hand has no pattern that these house rules count."))


def wanted_of_a_doubling(value: int) -> str:
    """A house that writes 0 means "no bonus", but would get a win that pays nothing."""
    return "" if value else tr("1 or more, since it multiplies the payment, or false")


def product_of(hits: Sequence[Hit]) -> str:
    product = " × ".join(with_aside(hit.value, local_name(hit.pattern.names)) for hit in hits)
    return f"{product} = {prod(hit.value for hit in hits)}" if len(hits) > 1 else product


def losers(winner: int) -> list[int]:
    return [seat for seat in SEATS_AT_TABLE if seat != winner]


def staked(
    payer: int, payee: int, amount: Amount, options: Mapping[str, Any], why: str = "", reason: Reason = "hand"
) -> Transfer:
    """A payment of `amount` times the stake."""
    if options["stake"] != 1:
        why = tr("{sum}, × stake {stake}", sum=why or shown(amount), stake=shown(options["stake"]))
    return Transfer(payer, payee, to_cents(amount * options["stake"]), reason, why)


def for_meld(
    meld: Meld, payers: Iterable[int], amount: int, options: Mapping[str, Any], working: str = ""
) -> list[Transfer]:
    """What each of `payers` owes the owner of a kong or an egg."""
    assert meld.owner is not None
    tiles = draw(meld.tiles) if meld.kind == "egg" else write_meld(meld._replace(owner=None, feeder=None), draw)
    why = with_detail(tiles, working or str(amount))
    return [
        staked(payer, meld.owner, amount, options, why, "egg" if meld.kind == "egg" else "kong") for payer in payers
    ]


def paid_by(liable: int | None, shares: Iterable[Transfer]) -> list[Transfer]:
    """The shares, all from one player if one is liable."""
    paid = []
    for share in shares:
        if liable is None or share.payer is None or share.payer == liable:
            paid.append(share)
        else:
            why = with_detail(tr("{seat}'s share", seat=seat_name(share.payer)), share.why)
            paid.append(Transfer(liable, share.payee, share.amount, "liability", why))
    return sorted(paid, key=lambda share: share.reason == "liability")


def everyones_melds(win: Win) -> list[Meld]:
    """The winner's melds and the others' kongs, each with its owner."""
    return [*(meld._replace(owner=win.seat) for meld in win.melds), *win.others]


def feeder_of(meld: Meld, winner: int) -> int | None:
    return (winner - 1) % 4 if meld.kind == "chow" else meld.feeder


def kong_behind_rinshan(win: Win) -> int | None:
    """The index of the last kong written, if the win is on its replacement tile and a discard made it."""
    kongs = [index for index, meld in enumerate(win.melds) if meld.kind in KONGS]
    return kongs[-1] if "rinshan" in win.facts and kongs and win.melds[kongs[-1]].kind == "kong" else None
