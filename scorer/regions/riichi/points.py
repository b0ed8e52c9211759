"""From han and fu to points, and who pays them."""

from collections.abc import Iterator
from functools import lru_cache

from scorer.model.amounts import shown
from scorer.model.hand import DEALER, Win
from scorer.model.payments import LIABILITY, Reason, Settlement, Transfer, points_of
from scorer.model.phrases import Names, Phrase, later
from scorer.regions.riichi import options as option
from scorer.regions.riichi.words import HONBA, PAO, STICKS
from scorer.regions.riichi.yaku import YAKUMAN
from scorer.rules.base import Value
from scorer.rules.options import Options
from scorer.text.display import seat_name
from scorer.text.language import local_name, phrase, tr

FOR_HONBA = Reason("honba", later("honba"))
FOR_STICKS = Reason("sticks", later("riichi sticks"))
MANGAN = 2000
YAKUMAN_BASE = 8000
STICK = 1000
# Each limit's lowest han, base points and names
LIMITS: dict[str, tuple[int, int, Names]] = {
    "yakuman": (YAKUMAN, YAKUMAN_BASE, ("yakuman", "役满", "役満")),
    "sanbaiman": (11, 6000, ("sanbaiman", "三倍满", "三倍満")),
    "baiman": (8, 4000, ("baiman", "倍满", "倍満")),
    "haneman": (6, 3000, ("haneman", "跳满", "跳満")),
    "mangan": (5, MANGAN, ("mangan", "满贯", "満貫")),
}
_LIMIT_BY_HAN = {
    han: (base, limit) for limit, (lowest, base, _) in reversed(LIMITS.items()) for han in range(lowest, YAKUMAN)
}
MOST_HAN = {limit: han for han, (_, limit) in sorted(_LIMIT_BY_HAN.items())} | {"yakuman": YAKUMAN}
_Worth = tuple[int, int, int | None, str | None]  # base points, han, fu and limit


def limit_name(limit: str) -> str:
    return local_name(LIMITS[limit][2])


def limit_of(base: int) -> str:
    return next(limit for limit, (_, least, _) in LIMITS.items() if base >= least)


def unlimited_base(han: int, fu: int) -> int:
    return fu << han + 2


def base_points(han: int, fu: int, options: Options) -> tuple[int, str | None]:
    if han < 5:
        base = unlimited_base(han, fu)
        return (MANGAN, "mangan") if base >= (1920 if options[option.KIRIAGE] else MANGAN) else (base, None)
    if han >= YAKUMAN and options[option.KAZOE]:
        return YAKUMAN_BASE, "yakuman"
    return _LIMIT_BY_HAN[min(han, YAKUMAN - 1)]


def multiples(seat: int, discarder: int | None, losers: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each payer, and how many times the base points they pay."""
    if discarder is not None:
        return [(discarder, 6 if seat == DEALER else 4)]
    return [(payer, 2 if DEALER in (payer, seat) else 1) for payer in losers]


def shares(base: int, seat: int, discarder: int | None, losers: tuple[int, ...]) -> Settlement:
    transfers, working = [], {}
    for payer, times in multiples(seat, discarder, losers):
        exact = base * times
        paid = exact + -exact % 100
        transfers.append(Transfer(payer, seat, paid))
        sum: Phrase | str = f"{base:,} × {times} = {exact:,}"
        if paid != exact:
            sum = phrase("{sum}, rounded up to {amount}", sum=sum, amount=shown(paid))
        if discarder is None:
            line = later("From the dealer: {sum}") if payer == DEALER else later("From each non-dealer: {sum}")
        elif seat == DEALER:
            line = later("To the dealer, on a discard: {sum}")
        else:
            line = later("To a non-dealer, on a discard: {sum}")
        working[line] = phrase(line, sum=sum)
    return Settlement(tuple(transfers), tuple(working.values()))


def liable_patterns(options: Options) -> tuple[str, ...]:
    return ("daisangen", "daisuushii", "suukantsu") if options[option.PAO_FOUR_KONGS] else ("daisangen", "daisuushii")


def _covered_base(value: Value) -> int:
    """The part of the base points that the liable seat answers for."""
    options = value.view.options
    if options[option.PAO_COVERS] == "all" or not value.hits:
        return value.base
    held = [*value.hits, *(dropped.hit for dropped in value.dropped)]
    own = [hit.value // YAKUMAN for hit in held if hit.pattern.id in liable_patterns(options)]
    return min(sum(own) * YAKUMAN_BASE, value.base) or value.base


def _with_liability(value: Value, liable: int, usual: Settlement) -> Settlement:
    win, covered = value.view.win, _covered_base(value)
    amount = points_of(shares(covered, win.seat, win.discarder, win.losers).transfers)
    if win.discarder is None:
        line = later("{seat} is liable, and alone pays for {base} of the base points")
        rest = shares(value.base - covered, win.seat, None, win.losers).transfers if value.base > covered else ()
    else:
        line = later("{seat} is liable, and pays half for {base} of the base points")
        amount //= 2
        rest = tuple(whole._replace(amount=whole.amount - amount) for whole in usual.transfers)
    why = phrase(line, seat=Phrase(seat_name, liable), base=shown(covered))
    return Settlement((*rest, Transfer(liable, win.seat, amount, LIABILITY)), (*usual.working, why))


def _honba_and_sticks(win: Win, options: Options) -> Iterator[Transfer]:
    payer, each = win.discarder, 100 * win.facts[HONBA]
    if PAO in win.facts and (payer is None or options[option.PAO_HONBA] == "liable"):
        payer = win.facts[PAO]
    if each and payer is not None:
        yield Transfer(payer, win.seat, each * len(win.losers), FOR_HONBA)
    elif each:
        yield from (Transfer(payer, win.seat, each, FOR_HONBA) for payer in win.losers)
    if win.facts[STICKS]:
        yield Transfer(None, win.seat, STICK * win.facts[STICKS], FOR_STICKS)


@lru_cache(maxsize=4096)
def _usual(worth: _Worth, seat: int, discarder: int | None, losers: tuple[int, ...]) -> Settlement:
    transfers, working = shares(worth[0], seat, discarder, losers)
    # Points that were stated have no han, and need no working.
    return Settlement(transfers, (Phrase(_base_working, *worth), *working) if worth[1] else ())


def settlement(value: Value) -> Settlement:
    win = value.view.win
    paid = _usual((value.base, value.fan or 0, value.fu, value.limit), win.seat, win.discarder, win.losers)
    if (liable := win.facts.get(PAO)) is not None:
        paid = _with_liability(value, liable, paid)
    if HONBA in win.facts or STICKS in win.facts:
        return Settlement((*paid.transfers, *_honba_and_sticks(win, value.view.options)), paid.working)
    return paid


def _base_working(points: int, han: int, fu: int | None, limit: str | None) -> str:
    base = shown(points)
    if han < 5 and fu:
        line = tr("Base points: {fu} × 2^({han} + 2) = {base}", fu=fu, han=han, base=shown(unlimited_base(han, fu)))
        return tr("{sum}, which counts as mangan: {base}", sum=line, base=base) if limit else line
    assert limit
    if points > YAKUMAN_BASE:
        return tr("Base points: {count} yakuman × 8,000 = {base}", count=points // YAKUMAN_BASE, base=base)
    return tr("Base points: {han} han is {limit}, {base}", han=han, limit=limit_name(limit), base=base)
