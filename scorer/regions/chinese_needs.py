"""Needs that the regional games share, and what a hand has in place of them."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scorer.model.hand import DEALER
from scorer.model.phrases import later
from scorer.notation.writer import write_meld
from scorer.regions.chinese import TREASURE
from scorer.rules.needs import CLOSED, Need, counting
from scorer.rules.reasons import Lack
from scorer.rules.view import View
from scorer.text.display import draw, draw_each, seat_name
from scorer.text.language import tr, tr_n, with_detail

FOUR_MELDS = later("all four sets laid down as melds")
FLOATING = later("{count} or more spare wilds thrown away, written `piao:{count}`")


def unsaid(_: View) -> Lack:
    return Lack(tr("The line does not say so"))


def its_waits(kinds: Collection[int]) -> Lack:
    return Lack(tr("It waits on {tiles}", tiles=draw_each(sorted(kinds))))


def who_gave_it(view: View) -> Lack:
    seat = view.win.discarder
    return Lack(tr("It is self-drawn") if seat is None else tr("{seat} gave the winning tile", seat=seat_name(seat)))


def its_melds(view: View) -> Lack:
    melds = " ".join(write_meld(meld._replace(feeder=None), draw) for meld in view.win.melds)
    text = with_detail(tr("Its melds are"), melds) if melds else tr("It has no meld")
    return Lack(text, view.forms.sets - len(view.win.melds))


def its_flowers(view: View) -> Lack:
    named, count = view.win.flowers, view.win.flower_count
    if not count:
        return Lack(tr("It has no flower"))
    if len(named) < count:
        return Lack(tr_n("It has {n} flower", "It has {n} flowers", count))
    return Lack(with_detail(tr("Its flowers are"), draw_each(named)))


def most_alike(message: str, copies: Mapping[int, int]) -> Lack:
    """How near the tiles that could count come to four alike."""
    most = max(copies.values(), default=0)
    nearest = " ".join(draw([kind] * most) for kind, count in copies.items() if count == most > 1)
    return Lack(with_detail(tr(message, count=most), nearest), 4 - most)


def not_the_treasure(view: View) -> Lack:
    if not view.self_draw:
        return who_gave_it(view)
    if TREASURE not in view.facts:
        return Lack(tr("The line names no treasure tile with `bao:`"))
    drawn, treasure = draw(view.win.tiles[-1:]), draw(view.facts[TREASURE])
    return Lack(tr("It drew {tile}, and the treasure is {treasure}", tile=drawn, treasure=treasure))


def its_wilds(view: View) -> Lack:
    assert view.win.wild is not None
    held, wild = view.win.wilds_held, draw([view.win.wild])
    if not held:
        return Lack(tr("The wild is {wild}, and it holds none", wild=wild))
    return Lack(tr("The wild is {wild}, and it holds {count}", wild=wild, count=held), held)


def no_spare_wild(view: View) -> Lack:
    win = view.win
    assert view.reading and win.wild is not None
    if win.wild not in win.tiles[:-1]:
        return Lack(tr("Before the winning tile it had no wild ({wild}) in hand", wild=draw([win.wild])))
    uses = draw_each(view.reading.stand_ins)
    return Lack(tr("It has no wild to spare, since {wild} stands for {uses}", wild=draw([win.wild]), uses=uses))


NOTHING_CALLED = replace(CLOSED, text=later("a hand that has called no chow, pung or kong"))
FROM_THE_DEALER = Need(
    later("a win on the dealer's discard"), lambda view: view.win.discarder == DEALER, lack=who_gave_it
)
NO_WILD = replace(
    counting("wilds", [0], later("a hand made without wilds"), lambda view: not view.win.wilds_held), lack=its_wilds
)
