from hypothesis import given, settings

from scorer.game.comeback import ladder_of, needs
from scorer.game.replay import replay
from scorer.model.errors import GameError
from tests.game.support import saved
from tests.game.test_properties import games
from tests.support import cli_records


def outcome(text, line, player):
    """The place, whether it is shared, and the score after the line, replayed from the top; None if it is refused."""
    try:
        game = replay(f"{text}{line}\n")
    except GameError:
        return None
    player, places = game.players.index(player), game.flow.places(game.state)
    return (places[player] + 1, places.count(places[player]) > 1), game.state.scores[player]


@settings(max_examples=40)
@given(games(last="draw"))
def test_each_win_gains_its_place_and_the_next_smaller_does_not(text):
    game = replay(text)
    for need in needs(game):
        place, score = outcome(text, need.line, need.player)
        assert place <= (need.place, need.is_shared)
        assert need.place <= game.flow.places(game.state)[game.players.index(need.player)]
        values, form = ladder_of(game, need.discarder)
        stated = [form.format(value) for value in values]
        below = reversed(stated[: stated.index(need.value)])
        smaller = next(
            filter(None, (outcome(text, need.line.replace(need.value, each, 1), need.player) for each in below)), None
        )
        assert smaller is None or (smaller[0] > (need.place, need.is_shared) and smaller[1] <= score)


def test_the_last_hand(tmp_path):
    path = saved(tmp_path, "rules:tenhou", "resume round:S4 honba:1 sticks:1 A:35000 B:28000 C:20000 D:16000")
    found = {
        each["from"]: (each["value"], each["points"])
        for each in cli_records("game", "needs", path)[0]["needs"]
        if each["player"] == "B"
    }
    # A tie goes to A. With the stick and the honba, a hand off C must be over 5,700.
    assert found == {
        None: ("2han 70fu", 4700),
        "A": ("1han 90fu", 2900),
        "C": ("2han 90fu", 5800),
        "D": ("2han 90fu", 5800),
    }


def test_a_tie_is_followed_by_the_outright_win(tmp_path):
    path = saved(tmp_path, "rules:mcr", "resume round:N4 A:48 B:-16 C:-16 D:-16")
    found = cli_records("game", "needs", path)[0]["needs"]
    self_drawn = [(each["value"], each["shared"]) for each in found if (each["player"], each["from"]) == ("B", None)]
    assert self_drawn == [("8fan", True), ("9fan", False)]


def test_nobody_needs_anything_once_it_is_over(tmp_path):
    assert cli_records("game", "needs", saved(tmp_path, "", "B mangan tsumo; end"))[0]["needs"] == []
