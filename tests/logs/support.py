"""Small logs, a move a word.

`A<5m` is a draw by the first player, `A>5m` a discard and `A=5m` both. `~8` is eight turns in which nothing happens.
Anything else is `A:pon:55z`, `A:reach`, `A:hora`, `:dora:1m` or `:ryukyoku:reason`, in mjai's words.
"""

from scorer.game.imported import imported
from scorer.inputs.logs.finding import logs_in, peeked
from scorer.inputs.logs.wins import game_lines
from scorer.model.tiles import EAST, RED_FIVES, mpsz
from scorer.notation.parser import tiles_of
from tests.logs.writers import HONOURS, WRITERS

IDLE = "258p369s1234567z"  # far from ready
READY = "123p456p789s34s11z"  # on 2s and 5s


def names(text):
    return [
        f"5{mpsz([tile])[1]}r" if tile in RED_FIVES else HONOURS[tile - EAST] if tile >= EAST else mpsz([tile])
        for tile in tiles_of(text)
    ]


def hand(moves, *deltas, round="E1", honba=0, sticks=0, scores=(25000,) * 4, ura="", ready="", **deals):
    """The events of one hand. Each of `deltas` goes to the next win or draw."""
    players, deltas, dealer = len(scores), list(deltas), int(round[1]) - 1
    start = {"type": "start_kyoku", "bakaze": round[0], "kyoku": dealer + 1, "oya": dealer, "honba": honba}
    start |= {"kyotaku": sticks, "scores": list(scores), "dora_marker": "9m"}
    events = [start | {"tehais": [names(deals.get(name, IDLE)) for name in "ABCD"[:players]]}]
    last, tile = dealer - 1, None
    for move in moves.split():
        if move[0] == "~":
            for _ in range(int(move[1:])):
                last, tile = (last + 1) % players, "8p"
                events += [{"type": kind, "actor": last, "pai": tile} for kind in ("tsumo", "dahai")]
        elif move[1] in "<>=":
            last, (tile,) = "ABCD".index(move[0]), names(move[2:])
            kinds = {"<": ["tsumo"], ">": ["dahai"], "=": ["tsumo", "dahai"]}[move[1]]
            events += [{"type": kind, "actor": last, "pai": tile} for kind in kinds]
        else:
            who, kind, more = [*move.split(":"), ""][:3]
            event = {"type": kind} | ({"actor": "ABCD".index(who)} if who else {})
            if kind in ("hora", "ryukyoku"):
                event["deltas"] = list(deltas.pop(0)) if deltas else [0] * players
            if kind == "hora":
                event |= {"target": last, "ura_markers": names(ura)}
            elif kind == "ryukyoku":
                event |= {"reason": more, "tenpais": [name in ready for name in "ABCD"[:players]]}
            elif kind == "dora":
                event["dora_marker"] = names(more)[0]
            elif kind == "kakan":
                event |= {"pai": names(more)[0], "consumed": names(more)[1:]}
            elif more:
                event |= {"consumed": names(more)} | ({} if kind == "ankan" else {"pai": tile, "target": last})
            events.append(event)
    return [*events, {"type": "end_kyoku"}]


def game(*hands, players="ABCD"):
    return [{"type": "start_game", "names": list(players)}, *(event for each in hands for event in each)]


def logs_of(data):
    data = data.encode() if isinstance(data, str) else data
    return list(logs_in("log", peeked(iter([data]))))


def written(text):
    """The last hand of a log, as a game file has it."""
    (log,) = logs_of(text)
    assert not log.damage
    return " / ".join(game_lines(log.deals[-1], "ABCD"))


def imported_from(text):
    (log,) = logs_of(text)
    return imported("log", log)


# B wins 1,300 from A with riichi, then C and B are ready at a draw, then D self-draws.
THREE_HANDS = game(
    hand("~5 B<9p B:reach B>9p ~6 A=5s B:hora", (-1300, 2300, 0, 0), ura="9m", B=READY),
    hand(
        "~70 :ryukyoku",
        (-1500, 1500, 1500, -1500),
        round="E2",
        scores=(23700, 26300, 25000, 25000),
        ready="BC",
        B=READY,
        C=READY,
    ),
    hand("~6 D<2s D:hora", (-400, -600, -400, 1400), round="E2", honba=1, scores=(22200, 27800, 26500, 23500), D=READY),
)
AFTER_THREE = {"A": 21800, "B": 27200, "C": 26100, "D": 24900}


def saved(folder, format, events=THREE_HANDS, name="game.log"):
    path = folder / name
    path.write_text(WRITERS[format](events), "utf-8")
    return path


def every_kind_of_line(players):
    dragons = "A=7z B:pon:77z B>1m C=5z B:pon:55z B>2m ~1 D=6z B:pon:66z B>7z C=1p B:hora"
    both = {"A": "123m456m789m34s55p", "D": "123p456p789p34s55m"}
    return game(
        hand(dragons, scores=(100000,) * 3 + (99000,), sticks=1, B="23p99s5566z777z12m"),
        hand("B<9p B:reach B>9p C<9p C:reach C>9p D=8p A=8p B=2s D:hora A:hora", round="E2", **both),
        hand(
            "C=8p D=1z A=8p B=8p " * 17 + "C=8p D=9p :ryukyoku:nagashimangan",
            (-2000, -2000, -4000, 8000),
            round="E3",
            **both,
        ),
        players=players,
    )


def botzone_match(
    moves, own="B1 B2 B3 B4 B5 B6 B7 B8 B9 T3 T4 F1 F1", wind=1, other="T5 T5 T5 W1 W1 W1 W2 W2 W3 W3 J1 J2 J3"
):
    """Player 1 waits on T2 and T5. A move is `0 Draw T5`."""
    deals = (f"Player {player} Deal {own if player == 1 else other}\r\n" for player in range(4))
    played = (f"Player {move}\r\n" if move[0].isdigit() else f"{move}\r\n" for move in moves.split(", "))
    return f"Match 0123\r\nWind {wind}\r\n{''.join(deals)}{''.join(played)}\r\n"
