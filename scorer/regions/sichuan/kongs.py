"""What a kong is paid, for one hand and for a game alike. Every meld here has its owner."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from scorer.model.amounts import Amount, shown, to_cents
from scorer.model.errors import HandError
from scorer.model.hand import KONGS, Meld
from scorer.model.payments import Reason, Transfer
from scorer.model.phrases import Phrase, later
from scorer.notation.writer import write_meld
from scorer.regions import chinese
from scorer.regions.sichuan.words import KONG_ADDED, KONG_CONCEALED, KONG_FED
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


def price_of(kong: Meld, still_in: Iterable[int], options: Options) -> list[Transfer]:
    if kong.kind == "kong" and kong.feeder is not None:
        return chinese.for_meld(kong, [kong.feeder], options[KONG_FED], options)
    return chinese.for_meld(kong, still_in, options[KONG_ADDED if kong.is_open else KONG_CONCEALED], options)


def handed_on(kong: Meld, paid: Iterable[Transfer], winners: Sequence[int]) -> list[Transfer]:
    """What the kong brought, from its owner to the winners in equal parts."""
    total: Amount = sum(transfer.amount for transfer in paid)
    sum_shown = shown(total) + (f" ÷ {len(winners)}" if len(winners) > 1 else "")
    each, why = to_cents(Decimal(total) / len(winners)), Phrase(with_detail, Phrase(kong_text, kong), sum_shown)
    return [Transfer(kong.owner, winner, each, _HANDED_ON, why) for winner in winners if total]
