"""A statement as whole lines of notation: a win, several wins, a draw, a foul, a correction or a tally."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from scorer.inputs.speech.bookkeeping import tally_line
from scorer.inputs.speech.scene import NON_DEALER, NoWinner, Scene, Unclear
from scorer.inputs.speech.statement import Statement
from scorer.inputs.speech.wins import MOST_WAYS, WinLine, WinWriter, less_what_is_known, melds_of, winner_of
from scorer.notation.parser import split_field
from scorer.notation.values import items
from scorer.text.language import tr

Lines = tuple[str, ...]

_AT_A_DRAW = "tenpai"  # the one list of players that makes a line a draw, and that can be said by who is not in it


class Rewriting(NamedTuple):
    lines: Lines
    alike: tuple[Lines, ...] = ()  # must pay the same
    needed: tuple[Lines, ...] = ()  # must be allowed too


def rewritings(said: Statement, scene: Scene, earlier: Scene | None = None) -> list[Rewriting]:
    """Every notation that it may stand for. `earlier` is the table before the last line, if that line can be joined."""
    flow, first = scene.rules.flow, said.shares[0]
    if said.tallies or said.figures:
        return [Rewriting((tally_line(said, scene),))]
    if scene.seating and (line := _declaration(said, scene)):
        return [Rewriting((line,))]
    if flow.PLAYER_LINE and said.amount and not said.marks & {"CORRECTION", "REPAYS"}:
        return [_payment(said, scene)]
    if scene.seating and flow.KONG_LINE and first.calls and not (said.events or said.lists or first.who):
        said.events.append(flow.KONG_LINE.keyword)
    ready = next((kind.keyword for kind in flow.lines if kind.shape == "named_hand"), None)
    if ready and not said.events and any(word == _AT_A_DRAW for word, _, _ in said.lists):
        return _ready(said, scene, ready)
    if said.marks & {"CORRECTION", "REPAYS"} or said.amount:
        return list(_transfers(said, scene))
    if said.events or any(word == _AT_A_DRAW for word, _, _ in said.lists):
        return [Rewriting((line,)) for line in _events(said, scene)]
    is_another_tile = "tsumo" in first.words or any(
        earlier and who.startswith("@") and who[1:] != earlier.discarder for who in said.payers
    )
    if earlier and len(said.shares) == 1 and said.marks & {"ALSO", "SEVERAL"} and not is_another_tile:
        joined = _wins(said, earlier, joins=True)
        # "Double ron" may as well open the next hand.
        return joined if "ALSO" in said.marks or not said.payers else joined + _wins(said, scene)
    if first.points in scene.rules.slang.dealers_points and not (
        first.who or first.seats or first.tiles or said.payers
    ):
        others = [] if first.is_slang else _wins(said, scene)
        first.seats.append("E")
        return _wins(said, scene) + others
    return _wins(said, scene) + _with_kongs_named(said, scene)


def _with_kongs_named(said: Statement, scene: Scene) -> list[Rewriting]:
    """In 暗杠九条 带一根 the 根 may be that kong, which is counted already."""
    found = []
    for share in said.shares:
        for call in share.calls:
            is_own = any(not who or who == share.who for who in call.owners)
            if is_own and len(call.tiles) == 4 and scene.lexicon.kong_name in share.patterns:
                share.patterns.remove(scene.lexicon.kong_name)
                found += _wins(said, scene)
    return found


def _declaration(said: Statement, scene: Scene) -> str:
    """ "Ann riichi", with no more, where such a list of players is a line of its own."""
    share = said.shares[0]
    fields = [split_field(word) for word in share.words]
    keywords = {word for word, _, _ in said.lists} | {key for key, _ in fields}
    kind = next((each for each in scene.rules.flow.lines if each.shape == "names" and {each.keyword} == keywords), None)
    if not kind or not said.is_only_words or not all(names for _, names in fields):
        return ""
    seats = _lists(said, scene, None).get(kind.keyword, [])
    return " ".join([kind.keyword, *map(scene.name, seats), *(name for _, names in fields for name in items(names))])


def _payment(said: Statement, scene: Scene) -> Rewriting:
    """On a score pad, where a win is only an amount."""
    share = said.shares[0]
    winner = winner_of(share, scene)
    if (
        winner is None
        or len(said.shares) > 1
        or said.lists
        or said.events
        or share.absent
        or share.added
        or share.calls
    ):
        raise NoWinner
    payers = [scene.name(scene.seat(who, winner)) for who in said.payers]
    words = [*share.words, *[f"from:{','.join(payers)}"] * bool(payers)]
    return Rewriting((" ".join([scene.name(winner), said.amount, *words]),))


def _ready(said: Statement, scene: Scene, keyword: str) -> list[Rewriting]:
    """Where each ready hand has a line of its own before the draw."""
    share, (_, is_so, people) = said.shares[0], said.lists[0]
    if (
        len(said.lists) + len(people) + len(said.shares) > 3
        or share.who
        or share.has_won
        or not (is_so and people[0][0] == "@")
    ):
        raise Unclear(tr("A line tells of one thing: a win, a draw or a foul."))
    share.who, share.has_won, said.lists = people[0], True, []
    return [Rewriting((f"{keyword} {each.lines[0]}",)) for each in _wins(said, scene)]


def _lists(said: Statement, scene: Scene, winner: int | None) -> dict[str, list[int]]:
    """The seats of which each word is true."""
    everyone, found = set(range(scene.players)), {}
    for word in dict.fromkeys(word for word, _, _ in said.lists):
        sides: dict[bool, set[int]] = {True: set(), False: set()}
        rest = None
        for _, is_so, people in (each for each in said.lists if each[0] == word):
            if people == ["rest"]:
                rest = is_so
            elif people in (["all"], ["none"]):
                sides[is_so == (people == ["all"])] |= everyone
            else:
                sides[is_so] |= {scene.seat(who, winner) for who in people}
        if rest is None and not sides[True] and (said.events or said.marks & {"ONLY", "HEADS"}):
            rest = True  # 佐藤だけノーテン
        if rest is not None:
            sides[rest] |= everyone - sides[not rest]
        is_whole = word == _AT_A_DRAW and sides[True] | sides[False] == everyone
        if sides[True] & sides[False] or ((sides[False] or rest is not None) and not is_whole):
            raise Unclear(tr("Say of whom `{word}` is true, as in `{word}:{name}`.", word=word, name=scene.name(0)))
        found[word] = sorted(sides[True])
    return found


def _as_words(lists: dict[str, list[int]], scene: Scene) -> list[str]:
    return [f"{word}:{','.join(map(scene.name, seats)) or 'none'}" for word, seats in lists.items()]


def _payer(said: Statement, scene: Scene, winner: int) -> list[str]:
    if said.payers == [NON_DEALER] and not scene.seating:
        return ["闲家点炮"]
    names = {scene.name(scene.seat(who, winner)) for who in said.payers}
    if len(names) > 1:
        raise Unclear(tr("The line names two players as the one who dealt in."))
    return [f"from:{name}" for name in names]


def _wins(said: Statement, scene: Scene, joins: bool = False) -> list[Rewriting]:
    writers = [WinWriter(share, scene, "plus" in said.marks) for share in said.shares]
    first = said.shares[0]
    if len(writers) > 1 and not (scene.seating and all(writer.has_value for writer in writers)):
        raise Unclear(tr("Two names do not say who won. Say who dealt in, as in `from:{name}`.", name="…"))
    if "doubtful" in said.marks and first.who and first.is_bare and not said.payers:
        raise Unclear(tr("Say who won and who dealt in, as in `from:{name}`.", name="…"))
    is_by_names = not (first.tiles or first.points or writers[0].states_value)
    if ("wind among names" in said.marks and is_by_names) or ("owner first" in said.marks and not first.who):
        raise Unclear(tr("Say which player is meant, by name or by seat."))
    lists = _lists(said, scene, writers[0].seat)
    ways: list[list[WinLine]] = []
    for number, writer in enumerate(writers):
        payer = _payer(said, scene, writers[0].seat) or [f"from:{scene.discarder}"] * joins
        others = payer + _as_words(lists, scene) * (number == 0)
        declared = len(lists.get("riichi", ())) + sum("riichi" in share.words for share in said.shares)
        ways.append(list(islice(writer.lines(others, declared), MOST_WAYS)))
    return [_together(lines, joins) for lines in islice(product(*ways), MOST_WAYS)]


def _together(wins: tuple[WinLine, ...], joins: bool) -> Rewriting:
    def lines(at: int = -1, instead: str = "") -> Lines:
        return tuple("also " * (joins or n > 0) + (instead if n == at else win.text) for n, win in enumerate(wins))

    alike = tuple(lines(n, text) for n, win in enumerate(wins) for text in win.alike)
    return Rewriting(lines(), alike, tuple(lines(n, text) for n, win in enumerate(wins) for text in win.needed))


def _events(said: Statement, scene: Scene) -> Iterator[str]:
    # 流局 九種九牌 is the abort: a draw is only what the others have in common.
    events = set(said.events or ["draw"])
    events -= {"draw"} if events & {"nagashi"} or any(each.startswith("abort") for each in events) else set()
    events -= {"abort"} if any(each.startswith("abort ") for each in events) else set()
    shares = said.shares
    has_a_win = any(share.has_won or share.tiles or share.patterns or share.points or share.added for share in shares)
    if len(events) > 1 or has_a_win or any(share.absent or share.seats for share in shares):
        raise Unclear(tr("A line tells of one thing: a win, a draw or a foul."))
    keyword, *choice = events.pop().split()
    kind = next((kind for kind in scene.rules.flow.lines if kind.keyword == keyword), None)
    names = [scene.name(scene.seat(share.who)) for share in shares if share.who]
    takes_names = kind is not None and kind.shape in ("one_name", "names") and not kind.choices
    if names and not takes_names and not choice:
        raise Unclear(tr("Say what `{name}` did.", name=names[0]))
    if takes_names and not names:
        raise Unclear(tr("Say which player is meant, by name or by seat."))
    words = less_what_is_known([word for share in shares for word in (*share.melds, *share.words)], scene)
    words += _as_words(_lists(said, scene, None), scene)
    for melds in islice(product(*(melds_of(call, scene, None) for share in shares for call in share.calls)), MOST_WAYS):
        yield " ".join([keyword, *choice, *names * takes_names, *melds, *words])


def _transfers(said: Statement, scene: Scene) -> Iterator[Rewriting]:
    """ "Ann pays Ben 3900" may be a win or a correction, and the deal passes only after a win."""
    share = said.shares[0]
    is_correction = bool(said.marks & {"CORRECTION", "REPAYS"})
    is_plain = not (share.words or share.patterns or share.tiles or share.calls or share.points or share.has_won)
    is_whole = said.amount and len(said.shares) == len(said.payers) == 1 and not (said.lists or said.events)
    if scene.seating and is_plain and is_whole and (is_correction or said.marks & {"POINT", "AMOUNT"}):
        if (payee := winner_of(share, scene)) is None:
            raise NoWinner
        payer = scene.name(scene.seat(said.payers[0], payee))
        yield Rewriting((f"adjust {payer}:-{said.amount} {scene.name(payee)}:+{said.amount}",))
    elif is_correction or share.points or "AMOUNT" not in said.marks:
        raise Unclear(tr("A correction looks like `adjust NAME:-1000 NAME:+1000`, with no commas in the numbers."))
    if not is_correction and scene.lexicon.vocabulary.knows("points:"):
        share.points = said.amount
        yield from _wins(said, scene)
