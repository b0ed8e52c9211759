"""What a hand has in place of the needs that only MCR has."""

from collections.abc import Collection, Iterable

from scorer.model.tiles import HONOURS, counts
from scorer.readings.search import waits_by_shape
from scorer.readings.shapes import KNITS, Form, Wait
from scorer.regions.mcr.links import links_in
from scorer.rules.needs import Lack, View, lacking, sets_text
from scorer.rules.patterns import Pattern
from scorer.text.display import draw, draw_each
from scorer.text.language import listed, local_name, tr, with_aside

FORMS_WITH_A_WAIT: tuple[Form, ...] = ("sets", "knitted-straight")


def waits_of(view: View) -> Collection[int]:
    """The kinds that would have completed the hand, by shape."""
    assert view.reading
    before = sum([group.tally for group in view.groups if not group.melded]) - (1 << 8 * view.reading.winning)
    return waits_by_shape(counts(before), len(view.win.melds), view.forms)


def many_waits(view: View) -> Lack | None:
    if view.form not in FORMS_WITH_A_WAIT:
        return None
    return Lack(tr("Any of {tiles} would complete it", tiles=draw_each(sorted(waits_of(view)))), 2)


def other_place(wait: Wait, view: View) -> Lack | None:
    """1233m won on 3m has a pair wait too, but is read as an edge wait."""
    assert view.reading
    winning = view.reading.winning
    if not any(group.waits.get(winning) == wait and not group.melded for group in view.groups):
        return None
    text = tr(
        "The winning {tile} also completes {set}. It counts for one wait only: edge, then closed, then single.",
        tile=draw([winning]),
        set=sets_text([view.groups[view.reading.place]]),
    )
    return Lack.whole(text, 2)


def already_linked(id: str, fans: Iterable[Pattern], view: View) -> Lack | None:
    """For sets that are there, but that the account-once principle turns down."""
    links, names = links_in(view), {fan.id: local_name(fan.names) for fan in fans}
    if not (refused := next((link for link in links if link.id == id), None)):
        return None
    counted = [link for link in links if link.accepted]
    direct = [link for link in counted if sum(group in link.sets for group in refused.sets) > 1]
    text = tr(
        "It has {sets}, but these are already linked by {others}. Linked sets are not linked again: account once.",
        sets=sets_text(refused.sets),
        others=listed(dict.fromkeys(with_aside(names[link.id], sets_text(link.sets)) for link in direct or counted)),
    )
    return Lack.whole(text, 0)


def part_of_a_knit(view: View) -> Lack | None:
    if view.form != "knitted-singles":
        return None
    return lacking(min((sum(group.mask for group in knit) & ~view.present for knit in KNITS), key=int.bit_count))


def too_few_honours(view: View) -> Lack:
    return lacking(HONOURS & ~view.present)


def broken_run(view: View) -> Lack:
    """For seven pairs of one suit."""
    start = view.groups[0].first // 9 * 9
    short = min((0x7F << start + rank & ~view.present for rank in range(3)), key=int.bit_count)
    return lacking(short)._replace(distance=2 * short.bit_count())


def no_four_alike(view: View) -> Lack:
    if view.kongs:
        return Lack(tr("It has four alike only in {sets}", sets=sets_text(view.kongs)), 2)
    return Lack(tr("It has no tile four times"), 2)


def not_in_sight(view: View) -> Lack:
    assert view.reading
    text = tr(
        "Its melds do not show the other three {tile}. If all three are in sight on the table, add `fourth-tile`.",
        tile=draw([view.reading.winning]),
    )
    return Lack.whole(text)


def second_copy(view: View) -> Lack:
    assert view.reading
    return Lack(tr("It already held a concealed {tile}", tile=draw([view.reading.winning])), 2)


def no_flower(_: View) -> Lack:
    return Lack.whole(tr("The line has no flowers. Give them as in `flowers:3` or `flowers:125f`."))
