"""What the Chinese games share beside their patterns: some words and needs, and the ways in which shares are paid."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from math import prod
from typing import NamedTuple

from scorer.model.amounts import Amount, shown
from scorer.model.errors import HandError
from scorer.model.hand import DEALER, Meld, Win
from scorer.model.payments import LIABILITY, Reason, Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import counts
from scorer.notation.values import COUNT, SEAT, SEATS, TILE, or_word
from scorer.notation.words import CHANKAN, FAN, FLOWERS, LEDGER, RENHOU, RINSHAN, Word
from scorer.notation.writer import write_meld
from scorer.readings.outline import Outline, at_least
from scorer.readings.search import waits_by_shape
from scorer.readings.shapes import Reading
from scorer.rules import options as option
from scorer.rules.base import Rules, Value
from scorer.rules.kongs import check_feeders_are_named, kong_text, kongs_among
from scorer.rules.needs import CLOSED, Explainer, Lack, Need, Test, View, counting, said, saying
from scorer.rules.options import AnyOption, Option, Options, listed_price, staked
from scorer.rules.patterns import Dropped, Hit, total_of
from scorer.rules.region import Chart, Slang, Slip, Teaching
from scorer.text.display import draw, draw_each, seat_name
from scorer.text.language import local_name, phrase, sentences, tr, tr_n, with_aside, with_detail

CAPPED = "cap"  # the `limit` of a value that a cap cut
MOST_DOUBLINGS = 40  # which already outgrow any table
KONG = Reason("kong", later("a kong"))
NOT_READY = later("{seat} discarded and is not in `ready:`, so pays all the shares.")
FED_THE_KONG = later("{seat} fed the kong before the replacement tile, and pays all the shares.")
FED_THE_FOURTH = later("{seat} fed the fourth open meld, and pays all the shares.")
ROBBED = later("{seat} was robbed, and pays all the shares.")

FAN_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("its value in fan, such as 4, or off"))
SEAT_OR_NONE = or_word(SEAT, "none", None)
TREASURE = Word[tuple[int, ...]]("bao", later("the treasure tile"), "宝 宝牌", TILE, (), "tiles")
READY = Word[tuple[int, ...]]("ready", later("the losers who had declared ready"), "上听 报听", SEATS, (), "losers")
_TREASURE_SAYINGS = {
    "as:mobao": "搂宝, 自摸宝, 宝和, 和宝, 搂着宝, 摸着宝, 搂到宝, 抓宝, 宝到, 上宝",
    "bao": "宝儿, 宝子, 宝牌儿, treasure, treasure tile",
    "ready": "听, 听牌, 上了听, 报了听, 听口, 有听, 叫听, 扣听, 上叫, 报叫, 听上, ready, tenpai, ting, waiting",
}


class KongPrices(NamedTuple):
    fed: Option[int]
    added: Option[int]
    concealed: Option[int]

    def for_kong(self, kong: Meld, payers: Iterable[int], options: Options) -> list[Transfer]:
        """One made from a discard is paid by its feeder alone."""
        check_feeders_are_named([kong])
        if kong.kind == "kong" and kong.feeder is not None:
            return for_meld(kong, [kong.feeder], options[self.fed], options)
        return for_meld(kong, payers, options[self.added if kong.is_open else self.concealed], options)


def table_options(*own: AnyOption) -> tuple[AnyOption, ...]:
    """A game's own, with those that every regional game but JJ has."""
    return option.STAKE, option.START, *own, option.PLAYERS, option.SUITS, option.PAYMENTS


def treasure_slang(own: Mapping[str, str], liable: tuple[str, ...] = ()) -> Slang:
    """Of the games with a treasure tile and a ready declaration."""
    sayings, unready = {**_TREASURE_SAYINGS, **own}, {READY.name: "黑炮, 点黑炮, 放黑炮"}
    return Slang(sayings, {"bao": "as:mobao"}, denied_of_payer=unready, of_winners=("ready",), liable=liable)


def too_few_fan(fan: int, least: int, hint: str = "") -> HandError:
    message = later("The hand has {fan} fan, which is {short} short of the minimum of {least}.")
    return HandError("below-minimum", sentences(tr(message, fan=fan, short=least - fan, least=least), hint))


def unless_it_counts(counts: object) -> HandError | None:
    return None if counts else HandError("below-minimum", tr("The hand has no pattern that these house rules count."))


def waits_with_lone_wild(win: Win, reading: Reading) -> bool:
    """Whether the winning tile is read as the partner of a wild that was already in the hand (爆头)."""
    drew_a_wild = win.tiles[-1] == win.wild and win.discarder is None
    return reading.wait == "pair" and reading.stand_ins.count(reading.winning) > drew_a_wild


def doubled(fan: int) -> int:
    if fan > MOST_DOUBLINGS:
        raise HandError("too-large", tr("A share is 2^fan, so the fan may be at most {most}.", most=MOST_DOUBLINGS))
    return 1 << fan


def added_up(view: View, hits: list[Hit], dropped: list[Dropped], cap: int | None, doubles: bool = True) -> Value:
    """Fan add up to the cap, which a stated value does not have. Where each `doubles`, a share is 2^fan."""
    fan = total = total_of(hits)
    if (stated := view.facts[FAN]) is not None:
        fan = stated
    elif cap is not None:
        fan = min(total, cap)
    base = doubled(fan) if doubles else fan
    return Value((total, bool(hits)), view, hits, dropped, base, fan, CAPPED if fan < total else None)


def addition(value: Value, message: str = later("Fan: {sum}")) -> list[Phrase]:
    """The working for the sum of the patterns, where there is anything to add or cut."""
    if len(value.hits) < 2 and not value.limit:
        return []
    total = Phrase(_sum_of, value.hits)
    return [phrase(message, sum=cut_to(value.fan, total) if value.limit else total)]


def one_share(value: Value, is_self_draw: bool) -> tuple[Amount, list[Phrase]]:
    """By the price list, or else 2^fan; and the working."""
    listed = listed_price(value.fan or 0, is_self_draw, value.view.options)
    amount, why = listed or (value.base, f"2^{value.fan} = {shown(value.base)}")
    return amount, [*addition(value), phrase("A share is {sum}", sum=why)]


def repriced(
    payer: int, win: Win, amount: int, is_self_draw: bool, options: Options, why: Phrase | str = ""
) -> Transfer:
    """A share in a game whose price list goes by what the payer would have paid."""
    price, working = listed_price(amount, is_self_draw, options) or (amount, "")
    return staked(payer, win.seat, price, options, Phrase(with_detail, why, working) if working else why)


def _sum_of(hits: Sequence[Hit]) -> str:
    parts = " + ".join(str(hit.value) for hit in hits)
    return f"{parts} = {total_of(hits)}" if len(hits) > 1 else parts


def cap_forgotten(rules: Rules, value: Value) -> Iterator[Slip]:
    if value.limit == CAPPED:
        uncapped = type(rules)({each.name: rules.options[each] for each in rules.OPTIONS} | {"cap": 10**9}, {})
        view = View(value.view.win, value.view.reading, uncapped.setup)
        whole = uncapped.value(view, value.hits, [])
        yield Slip("cap-forgotten", later("You forgot the cap."), whole, "", uncapped.pay(whole).transfers)


def by_fan(fans: Iterable[int]) -> Chart:
    return Chart(later("By fan"), [f"{fan}fan" for fan in fans])


def teaching_fan(charts: Sequence[Chart], drill_words: Sequence[tuple[float, str]]) -> Teaching:
    """For a game whose hands are counted in fan."""
    how = later("Answer with the total or the shares, and the fan if you like: `48`, `16all`, `8fan 48`.")
    return Teaching(charts, drill_words, slips=cap_forgotten, how_to_answer=how)


def product_of(hits: Sequence[Hit]) -> str:
    product = " × ".join(with_aside(hit.value, local_name(hit.pattern.names)) for hit in hits)
    return f"{product} = {prod(hit.value for hit in hits)}" if len(hits) > 1 else product


def cut_to(cap: int | None, sum: Phrase | str) -> Phrase:
    return phrase("{sum}, cut to the cap of {cap}", sum=sum, cap=cap)


def about(seat: int, message: str) -> Phrase:
    return phrase(message, seat=Phrase(seat_name, seat))


def for_meld(
    meld: Meld, payers: Iterable[int], amount: int, options: Options, working: Phrase | str = "", reason: Reason = KONG
) -> list[Transfer]:
    """What each of `payers` but its owner owes for a meld."""
    assert meld.owner is not None
    why = Phrase(with_detail, Phrase(kong_text, meld), working or str(amount))
    return [staked(payer, meld.owner, amount, options, why, reason) for payer in payers if payer != meld.owner]


def settled(shares: Iterable[Transfer], working: Iterable[Phrase], liable: int | None, why: str) -> Settlement:
    """The shares, all from one player if one is liable."""
    if liable is None:
        return Settlement(tuple(shares), tuple(working))
    own, others = [], []
    for share in shares:
        if share.payer is None or share.payer == liable:
            own.append(share)
        else:
            whose = Phrase(with_detail, about(share.payer, later("{seat}'s share")), share.why)
            others.append(Transfer(liable, share.payee, share.amount, LIABILITY, whose))
    return Settlement((*own, *others), (*working, about(liable, why)))


def payers_of(win: Win) -> tuple[int, ...]:
    """Where the discarder pays alone."""
    return win.losers if win.discarder is None else (win.discarder,)


def everyones_melds(win: Win) -> list[Meld]:
    """The winner's melds and the others' kongs, each with its owner."""
    return [*(meld._replace(owner=win.seat) for meld in win.melds), *win.others]


def paid_melds(win: Win) -> list[Meld]:
    """The kongs and eggs on the line, unless a game has paid them already."""
    return [] if LEDGER in win.facts else [meld for meld in everyones_melds(win) if meld.kind not in ("chow", "pung")]


def for_its_kongs(rules: Rules, win: Win) -> list[Transfer]:
    return [each for kong in paid_melds(win) for each in rules.for_kong(kong, range(rules.PLAYERS))]


def winners_kongs(win: Win) -> list[Meld]:
    """In the order made. A game may have recorded some without their tiles."""
    recorded = (entry.kong for entry in win.facts[LEDGER] if entry.kong.owner == win.seat)
    return kongs_among(recorded) or kongs_among(win.melds)


def feeder_of(meld: Meld, win: Win) -> int | None:
    return (win.seat - 1) % (len(win.losers) + 1) if meld.kind == "chow" else meld.feeder


def kong_behind_rinshan(win: Win) -> Meld | None:
    """The last kong written, if the win is on its replacement tile and a discard made it."""
    kongs = winners_kongs(win)
    return kongs[-1] if RINSHAN in win.facts and kongs and kongs[-1].kind == "kong" else None


def liable_for_all(win: Win, pao: Word[int | None], melds: Mapping[Meld, str]) -> tuple[int | None, str]:
    """Whoever was robbed; on a self-draw whoever `pao` names, or else the first known feeder of `melds`. And why."""
    if win.discarder is not None:
        return win.discarder if CHANKAN in win.facts else None, ROBBED
    if pao in win.facts:
        return win.facts[pao], later("{seat} is named as liable, and pays all the shares.")
    feeders = ((feeder_of(meld, win), why) for meld, why in melds.items())
    return next(((feeder, why) for feeder, why in feeders if feeder is not None), (None, ""))


def notes_on_payers(win: Win, pao: Word[int | None], melds: Iterable[Meld], pays_all: bool = True) -> Iterator[str]:
    """On `renhou`, `pao:`, and melds that name no feeder. `pays_all` says that a discarder pays alone."""
    if RENHOU in win.facts and win.discarder != DEALER:
        yield tr("A win before one's first draw counts only on the dealer's first discard.")
    if pao in win.facts and win.discarder is not None and pays_all:
        yield tr("`pao:` changes nothing here, since whoever gave the tile pays everything.")
    elif pao in win.facts and win.facts[pao] is None:
        yield tr("`pao:none` waives any liability.")
    elif pao not in win.facts and win.discarder is None:
        for meld in takewhile(lambda meld: feeder_of(meld, win) is None, melds):
            yield tr("{meld} names no feeder with @, so it makes nobody liable.", meld=write_meld(meld, draw))


def drew_the_treasure(win: Win) -> bool:
    return win.discarder is None and win.tiles[-1:] == win.facts.get(TREASURE)


FOUR_MELDS = later("all four sets laid down as melds")
FLOATING = later("{count} or more spare wilds thrown away, written `piao:{count}`")
UNSAID = saying(later("The line does not say so"))


def waits_before(view: View) -> set[int]:
    """The kinds that would have completed the hand, by shape."""
    assert view.reading
    before = sum([group.tally for group in view.groups if not group.melded]) - (1 << 8 * view.reading.winning)
    return waits_by_shape(counts(before), len(view.win.melds), view.forms)


def its_waits(kinds: Collection[int], distance: int = 1) -> Lack:
    return Lack(tr("It waits on {tiles}", tiles=draw_each(sorted(kinds))), distance)


def who_gave_it(view: View) -> Lack:
    seat = view.win.discarder
    return Lack(tr("It is self-drawn") if seat is None else tr("{seat} gave the winning tile", seat=seat_name(seat)))


def its_flowers(view: View) -> Lack:
    named, count = view.win.flowers, view.win.flower_count
    if not count:
        return Lack(tr("The line names no flower with `flowers:`"))
    if len(named) < count:
        return Lack(tr_n("It has {n} flower", "It has {n} flowers", count))
    return Lack(with_detail(tr("Its flowers are"), draw_each(named)))


def which_flowers(view: View) -> Lack:
    """For a need that a bare count cannot meet."""
    if view.win.flower_count and not view.win.flowers:
        return Lack(tr("The line counts the flowers, but does not say which, as `flowers:125f` would"))
    return its_flowers(view)


def not_the_seats(lack: Lack, owned: Iterable[int]) -> Lack:
    return Lack(tr("{lack} (this seat's are {tiles})", lack=lack.text, tiles=draw_each(owned)))


def of_flowers(text: str, test: Test, allowed: Collection[int], lack: Explainer = its_flowers) -> Need:
    return Need(text, test, outline=Outline(counts={"flowers": allowed}), reads=(FLOWERS,), lack=lack)


def most_alike(message: str, copies: Mapping[int, int]) -> Lack:
    """How near the tiles that could count come to four alike."""
    most = max(copies.values(), default=0)
    nearest = " ".join(draw([kind] * most) for kind, count in copies.items() if count == most > 1)
    return Lack(with_detail(tr(message, count=most), nearest), 4 - most)


def no_treasure(view: View) -> Lack:
    if not view.self_draw:
        return who_gave_it(view)
    if TREASURE not in view.facts:
        return Lack(tr("The line names no treasure tile with `bao:`"))
    drawn, treasure = draw(view.win.tiles[-1:]), draw(view.facts[TREASURE])
    return Lack(tr("It drew {tile}, and the treasure is {treasure}", tile=drawn, treasure=treasure))


def its_wilds(view: View) -> Lack:
    if view.win.wild is None:
        return Lack.whole(tr("The line names no wild. Give it as in `wild:5m`."))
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
FROM_THE_DEALER = Need(later("a win on the dealer's discard"), lambda v: v.win.discarder == DEALER, lack=who_gave_it)
NO_WILD = counting("wilds", [0], later("a hand made without wilds"), lambda v: not v.win.wilds_held, its_wilds)
TREASURE_DRAWN = Need(later("a self-draw of the treasure tile"), lambda v: drew_the_treasure(v.win), lack=no_treasure)
AFTER_A_KONG = said(RINSHAN).outlined(Outline(counts={"kongs": at_least(1)}))
A_FLOWER = of_flowers(later("a flower"), lambda view: view.win.flower_count, at_least(1)).broad()
EIGHT_FLOWERS = of_flowers(later("all eight flowers"), lambda view: view.win.flower_count == 8, [8])
