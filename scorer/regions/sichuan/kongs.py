"""Kongs, each with its owner: their checks, and the ledger in which one is paid once and may be given back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from scorer.model.amounts import Amount, shown, to_cents
from scorer.model.errors import HandError, Impossible
from scorer.model.hand import KONGS, Hand, Meld
from scorer.model.payments import Reason, Transfer
from scorer.model.phrases import Phrase, later
from scorer.notation.writer import write_meld
from scorer.regions import chinese
from scorer.regions.sichuan.words import PRICES
from scorer.rules.options import Options
from scorer.rules.refusals import conflict
from scorer.text.display import draw, seat_name, seat_word
from scorer.text.language import tr, with_detail

_HANDED_ON = Reason("kong-transfer", later("a kong handed on"))


def kongs_among(melds: Iterable[Meld]) -> list[Meld]:
    return [meld for meld in melds if meld.kind in KONGS]


def kong_text(kong: Meld) -> str:
    return write_meld(kong._replace(owner=None, feeder=None), draw)


def check_owners_are_in(kongs: Iterable[Meld], out: Collection[int]) -> None:
    for kong in kongs:
        if kong.owner is not None and kong.owner in out:
            message = later("{seat} has left the hand, so {meld} cannot be paid now. It belongs before their win.")
            raise conflict(tr(message, seat=seat_name(kong.owner), meld=kong_text(kong)))


def check_late(kongs: Sequence[Meld], late: Iterable[int]) -> None:
    for tile in late:
        if not any(kong.kind == "added-kong" and kong.tiles[0] == tile for kong in kongs):
            message = later("`late:` names {tile}, but there is no such added kong. Write it, as in {meld}.")
            raise conflict(tr(message, tile=draw([tile]), meld=kong_text(Meld("added-kong", (tile,) * 4))))


def check_feeders_are_named(kongs: Iterable[Meld]) -> None:
    for kong in kongs:
        if kong.kind == "kong" and kong.feeder is None:
            message = later("The feeder pays for {meld}. Name them with @, as in [1111p@{who}].")
            raise HandError("missing", tr(message, meld=kong_text(kong), who=seat_word(((kong.owner or 0) + 1) % 4)))


def nothing_to_hand_on(discarder: int) -> HandError:
    message = later("With `kong-transfer`, gangpao hands on the discarder's kong. Write it, as in {who}:(1111p).")
    return HandError("missing", tr(message, who=seat_word(discarder)))


def handed_on(kong: Meld, paid: Iterable[Transfer], winners: Sequence[int]) -> list[Transfer]:
    """What the kong brought, from its owner to the winners in equal parts."""
    total: Amount = sum(transfer.amount for transfer in paid)
    sum_shown = shown(total) + (f" ÷ {len(winners)}" if len(winners) > 1 else "")
    each, why = to_cents(Decimal(total) / len(winners)), Phrase(with_detail, Phrase(kong_text, kong), sum_shown)
    return [Transfer(kong.owner, winner, each, _HANDED_ON, why) for winner in winners if total]


_GIVEN_BACK = Reason("kong-refund", later("a kong given back"))
_MOST_MELDS = 4


class PaidKong(NamedTuple):
    kong: Meld  # with its owner
    paid: tuple[Transfer, ...]  # what it brought that its owner still has


@dataclass
class Ledger:
    """A copy of the entries for one line to change, and the payments that it has made."""

    entries: dict[int, PaidKong]  # by tile, oldest first
    transfers: list[Transfer] = field(default_factory=list)

    @classmethod
    def of(cls, entries: Iterable[PaidKong]) -> "Ledger":
        return cls({entry.kong.tiles[0]: entry for entry in entries})

    def kongs_of(self, seat: int | None) -> list[Meld]:
        return [entry.kong for entry in self.entries.values() if entry.kong.owner == seat]

    def enter(self, shown: Sequence[Meld], late: Collection[int], out: Collection[int], options: Options) -> None:
        """Pays those that are new."""
        new = [kong for kong in shown if kong.tiles[0] not in self.entries]
        for kong in shown:
            self._check_against_earlier(kong)
        check_owners_are_in(new, out)
        check_late([*new, *(entry.kong for entry in self.entries.values())], late)
        check_feeders_are_named(new)
        for kong in new:
            still_in = [seat for seat in range(4) if seat not in out]
            paid = () if kong.tiles[0] in late else tuple(chinese.for_kong(kong, still_in, PRICES, options))
            self.entries[kong.tiles[0]] = PaidKong(kong, paid)
            self.transfers += paid
            if kong.owner is not None and len(self.kongs_of(kong.owner)) > _MOST_MELDS:
                message = later("{seat} has more than {most} melds. Check their owners.")
                raise conflict(tr(message, seat=seat_name(kong.owner), most=_MOST_MELDS))
        for tile in late:
            self.give_back(tile)

    def _check_against_earlier(self, kong: Meld) -> None:
        if kong.feeder == kong.owner:
            raise conflict(tr("Nobody feeds their own kong: mend {meld}.", meld=_as_typed(kong)))
        earlier = self.entries[kong.tiles[0]].kong if kong.tiles[0] in self.entries else kong
        feeders = {earlier.feeder, kong.feeder} - {None}
        if (earlier.owner, earlier.kind) != (kong.owner, kong.kind) or len(feeders) > 1:
            message = later("This hand already has {earlier}, so it cannot have {meld}. Mend one of them.")
            raise conflict(tr(message, earlier=_as_typed(earlier), meld=_as_typed(kong)))

    def _taken(self, tile: int) -> tuple[Transfer, ...]:
        kong, paid = self.entries[tile]
        self.entries[tile] = PaidKong(kong, ())
        return paid

    def give_back(self, tile: int) -> None:
        self.transfers += [
            Transfer(each.payee, each.payer, each.amount, _GIVEN_BACK, each.why) for each in self._taken(tile)
        ]

    def hand_on(self, kong: Meld, winners: Sequence[int]) -> None:
        self.transfers += handed_on(kong, self._taken(kong.tiles[0]), winners)

    def strike_robbed(self, tile: int, robbed: int | None) -> None:
        """A kong that was written before it was robbed was never made."""
        if any(kong.tiles[0] == tile and kong.kind == "added-kong" for kong in self.kongs_of(robbed)):
            self.give_back(tile)
            del self.entries[tile]

    def completed(self, hand: Hand, seat: int) -> Hand:
        """The player's hand with their kongs so far, in the order made, and nobody else's."""
        own = self.kongs_of(seat)
        melds = [meld for meld in hand.melds if meld.owner is None]
        written = {meld.tiles[0] for meld in melds if meld.kind in KONGS}
        for kong in own:
            if hand.tiles and kong.tiles[0] not in written:
                message = later("{seat} made {meld} earlier in this hand. Write it among the tiles.")
                raise conflict(tr(message, seat=seat_name(seat), meld=kong_text(kong)))
        rest = [meld for meld in melds if meld.kind not in KONGS]
        return hand._replace(melds=(*rest, *(kong._replace(owner=None) for kong in own)))

    def fifth_copy(self, hand: Hand, seat: int) -> Impossible | None:
        held = {*hand.tiles, hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)}
        for tile, (kong, _) in self.entries.items():
            if tile in held and kong.owner != seat:
                message = later("All four {tile} are in {meld}, so this hand cannot have one. Check the tiles.")
                return Impossible("too-many-copies", tr(message, tile=draw([tile]), meld=_as_typed(kong)))
        return None


def _as_typed(kong: Meld) -> str:
    assert kong.owner is not None
    text = kong_text(kong)
    fed = text if kong.feeder is None else f"{text[:-1]}@{seat_word(kong.feeder)}{text[-1]}"
    return f"{seat_word(kong.owner)}:{fed}"
