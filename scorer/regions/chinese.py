"""What the Chinese games share: some words, and the ways in which shares are paid."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from scorer.model.amounts import Amount, shown, to_cents
from scorer.model.errors import HandError
from scorer.model.hand import KONGS, Meld, Win
from scorer.model.payments import HAND, LIABILITY, Reason, Transfer
from scorer.model.phrases import Phrase, later
from scorer.notation.values import SEATS, TILE
from scorer.notation.words import FAN, NAMED, RINSHAN, Word
from scorer.notation.writer import write_meld
from scorer.readings.shapes import Reading
from scorer.rules.base import Rules, Value
from scorer.rules.options import STAKE, Option, Options
from scorer.rules.patterns import Chosen, Dropped, Hit, without_excluded
from scorer.rules.teaching import Slip
from scorer.rules.view import View
from scorer.text.display import draw, seat_name
from scorer.text.language import local_name, phrase, tr, with_aside, with_detail

CAPPED = "cap"  # the `limit` of a value that a cap cut
MOST_DOUBLINGS = 40  # which already outgrow any table
KONG = Reason("kong", later("a kong"))
FOR_A_FALSE_WIN = Reason("chombo", later("a false win"))
ANSWER_IN_FAN = later("Answer with the total or the shares, and the fan if you like: `48`, `16all`, `8fan 48`.")
NOT_READY = later("{seat} discarded and is not in `ready:`, so pays all three shares.")
FED_THE_KONG = later("{seat} fed the kong before the replacement tile, and pays all three shares.")
ROBBED = later("{seat} was robbed, and pays all three shares.")

TREASURE = Word[tuple[int, ...]]("bao", later("the treasure tile"), "宝 宝牌", TILE, (), "tiles")
READY = Word[tuple[int, ...]]("ready", later("the losers who had declared ready"), "上听 报听", SEATS, (), "losers")


def check_one_stated_form(win: Win) -> None:
    if FAN in win.facts and NAMED in win.facts:
        raise HandError("conflict", tr("Give either the fan or `as:`, not both."))


def too_few_fan(fan: int, least: int) -> HandError:
    numbers = {"fan": fan, "short": least - fan, "least": least}
    message = tr("The hand has {fan} fan, which is {short} short of the minimum of {least}.", **numbers)
    return HandError("below-minimum", message)


def nothing_counts() -> HandError:
    return HandError("below-minimum", tr("The hand has no pattern that these house rules count."))


def wanted_of_a_doubling(value: int) -> str:
    """A house that writes 0 means "no bonus", but would get a win that pays nothing."""
    return "" if value else tr("1 or more, since it multiplies the payment, or false")


def waits_with_lone_wild(win: Win, reading: Reading) -> bool:
    """Whether the winning tile is read as the partner of a wild that was already in the hand (爆头)."""
    drew_a_wild = win.tiles[-1] == win.wild and win.discarder is None
    return reading.wait == "pair" and reading.stand_ins.count(reading.winning) > drew_a_wild


def plain_only_alone(held: list[Hit], plain: str) -> Chosen:
    """The usual exclusions, and a plain win is listed only when nothing else is."""
    return without_excluded([hit for hit in held if hit.pattern.id != plain] or held)


def doubled_by_fan(view: View, hits: list[Hit], dropped: list[Dropped], cap: int) -> Value:
    """Fan add up to the cap, and a share is 2^fan. A stated value has no cap."""
    stated, total = view.facts[FAN], sum([hit.value for hit in hits])
    fan = min(total, cap) if stated is None else stated
    if fan > MOST_DOUBLINGS:
        raise HandError("too-large", tr("A share is 2^fan, so the fan may be at most {most}.", most=MOST_DOUBLINGS))
    return Value((total,), view, hits, dropped, 2**fan, fan, CAPPED if fan < total else None)


def doubling_steps(value: Value) -> list[Phrase]:
    """How `doubled_by_fan` came to its share."""
    power = f"2^{value.fan} = {value.base}"
    share = phrase("A share is {sum}", sum=power)
    if len(value.hits) < 2 and not value.limit:
        return [share]
    total = Phrase(_sum_of, value.hits)
    return [phrase("Fan: {sum}", sum=cut_to(value.fan, total) if value.limit else total), share]


def _sum_of(hits: Sequence[Hit]) -> str:
    parts = " + ".join(str(hit.value) for hit in hits)
    return f"{parts} = {sum(hit.value for hit in hits)}" if len(hits) > 1 else parts


def cap_forgotten(cap: Option[int], rules: Rules, value: Value) -> Iterator[Slip]:
    if value.limit == CAPPED:
        uncapped = type(rules)({each.name: rules.options[each] for each in rules.OPTIONS} | cap.being(10**9), {})
        view = View(value.view.win, value.view.reading, uncapped.setup)
        whole = uncapped.value(view, value.hits, [])
        yield Slip("cap-forgotten", later("You forgot the cap."), whole, "", uncapped.pay(whole).transfers)


def product_of(hits: Sequence[Hit]) -> str:
    product = " × ".join(with_aside(hit.value, local_name(hit.pattern.names)) for hit in hits)
    return f"{product} = {prod(hit.value for hit in hits)}" if len(hits) > 1 else product


def cut_to(cap: int | None, sum: Phrase | str) -> Phrase:
    return phrase("{sum}, cut to the cap of {cap}", sum=sum, cap=cap)


def about(seat: int, message: str) -> Phrase:
    return phrase(message, seat=Phrase(seat_name, seat))


def staked(
    payer: int, payee: int, amount: Amount, options: Options, why: Phrase | str = "", reason: Reason = HAND
) -> Transfer:
    """A payment of `amount` times the stake."""
    if options[STAKE] != 1:
        why = phrase("{sum}, × stake {stake}", sum=why or shown(amount), stake=shown(options[STAKE]))
    return Transfer(payer, payee, to_cents(amount * options[STAKE]), reason, why)


def for_meld(
    meld: Meld, payers: Iterable[int], amount: int, options: Options, working: Phrase | str = "", reason: Reason = KONG
) -> list[Transfer]:
    """What each of `payers` but its owner owes for a meld."""
    assert meld.owner is not None
    bare = meld._replace(owner=None, feeder=None)
    tiles = Phrase(write_meld, bare, draw) if meld.kind in KONGS else Phrase(draw, meld.tiles)
    why = Phrase(with_detail, tiles, working or str(amount))
    return [staked(payer, meld.owner, amount, options, why, reason) for payer in payers if payer != meld.owner]


def paid_by(liable: int | None, shares: Iterable[Transfer]) -> tuple[Transfer, ...]:
    """The shares, all from one player if one is liable."""
    paid = []
    for share in shares:
        if liable is None or share.payer is None or share.payer == liable:
            paid.append(share)
        else:
            why = Phrase(with_detail, about(share.payer, later("{seat}'s share")), share.why)
            paid.append(Transfer(liable, share.payee, share.amount, LIABILITY, why))
    return tuple(sorted(paid, key=lambda share: share.reason == LIABILITY))


def everyones_melds(win: Win) -> list[Meld]:
    """The winner's melds and the others' kongs, each with its owner."""
    return [*(meld._replace(owner=win.seat) for meld in win.melds), *win.others]


def feeder_of(meld: Meld, winner: int) -> int | None:
    return (winner - 1) % 4 if meld.kind == "chow" else meld.feeder


def kong_behind_rinshan(win: Win) -> int | None:
    """The index of the last kong written, if the win is on its replacement tile and a discard made it."""
    kongs = [index for index, meld in enumerate(win.melds) if meld.kind in KONGS]
    return kongs[-1] if RINSHAN in win.facts and kongs and win.melds[kongs[-1]].kind == "kong" else None
