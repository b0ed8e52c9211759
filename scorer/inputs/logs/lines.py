"""Write what a log shows as notation."""

from collections.abc import Callable, Iterator
from itertools import chain

from scorer.inputs.logs.records import Deal, Win
from scorer.model.hand import SEAT_LETTERS, Hand
from scorer.model.tiles import KIND, RED_FIVES, mpsz
from scorer.notation.writer import write

Naming = Callable[[int], str]  # of a player


def win_text(deal: Deal, win: Win, name: Naming) -> str:
    """What is the same in a game file and in a hand on its own."""
    indicators = deal.indicators
    ura = deal.ura[: len(indicators)] if win.winner in deal.declared else []
    hand, words = win.hand, [*win.words]
    held = [*hand.tiles, hand.winning, *chain.from_iterable(meld.tiles for meld in hand.melds)]
    if not deal.has_red or any([*held, *indicators, *ura].count(red) > 1 for red in RED_FIVES):
        hand, indicators, ura = _plain(hand), [KIND[tile] for tile in indicators], [KIND[tile] for tile in ura]
        words += [f"aka:{sum(map(held.count, RED_FIVES))}"] * deal.has_red  # notation has one red five a suit
    words += [f"{key}:{mpsz(tiles)}" for key, tiles in (("ind", indicators), ("uraind", ura)) if tiles]
    words += [f"pao:{name(win.liable)}"] if win.liable is not None else []
    return " ".join([write(hand), "tsumo" if win.loser is None else f"from:{name(win.loser)}", *words])


def _plain(hand: Hand) -> Hand:
    melds = tuple(meld._replace(tiles=tuple(KIND[tile] for tile in meld.tiles)) for meld in hand.melds)
    tiles = tuple(KIND[tile] for tile in hand.tiles)
    return hand._replace(tiles=tiles, winning=hand.winning and KIND[hand.winning], melds=melds)


def hand_line(deal: Deal, win: Win) -> str:
    """A win on its own, with what a game would have supplied."""
    start = deal.start

    def seat(player: int) -> str:
        return SEAT_LETTERS[start.seat(player)]

    counters = {"honba": start.honba, "sticks": start.sticks + len(deal.declared)} if win is deal.wins[0] else {}
    words = (f" {key}:{count}" for key, count in counters.items() if count)
    return f"{win_text(deal, win, seat)} seat:{seat(win.winner)} round:{SEAT_LETTERS[start.wind]}{''.join(words)}"


def game_lines(deal: Deal, name: Naming) -> Iterator[str]:
    """A finished hand, as a game file has it."""

    def listing(key: str, players: tuple[int, ...] | list[int]) -> str:
        return f" {key}:{','.join(map(name, players))}" if players else ""

    if draw := deal.draw:
        kind = "nagashi " + " ".join(map(name, draw.nagashi)) if draw.nagashi else "draw"
        words = listing("tenpai", draw.ready) + listing("riichi", deal.declared)
        yield (f"abort {draw.abort}" if draw.abort else kind) + words
    others = [player for player in deal.declared if all(player != win.winner for win in deal.wins)]
    for place, win in enumerate(deal.wins):
        line = f"{name(win.winner)} {win_text(deal, win, name)}"
        yield f"also {line}" if place else line + listing("riichi", others)
