"""The forms of a game: its options, and each kind of line. A line's shape and words say what to ask."""

from scorer.game.events import ALSO, WIN
from scorer.game.sheet import round_id
from scorer.game.table import Game
from scorer.model.amounts import tidy
from scorer.notation.words import (
    Word,
)
from scorer.report.game import round_name
from scorer.report.rule_sheet import option_text
from scorer.rules.lines import FINAL, PENALTY, RESUME, LineKind
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr
from scorer.web import controls
from scorer.web.controls import Choice, Control, control_for, people
from scorer.web.hand_forms import Form, meld_controls, usual_first, value_controls, way_control, word_controls

_PAD_AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24)


def options_form(rules: RuleSet) -> Form:
    found = {}
    for option in rules.scoring.OPTIONS:
        control = control_for(rules, option.word, ())
        kind = "number" if control.type == "count" else control.type
        found[option.name] = control._replace(
            type=kind, choices=control.choices[1:], value=option_text(rules, option.name)
        )
    return usual_first(found, rules.form.options)


def _seated(game: Game) -> list[Choice]:
    """In the same order all game, so that a thumb knows its way."""
    return people(game.players[player] for player in game.state.chairs)


def _in_play(game: Game) -> list[Choice]:
    out = [game.fields.seating[seat] for seat in game.flow.out(game.state)]
    return [each for each in _seated(game) if each.value not in out]


def _hand_form(game: Game, kind: LineKind, winner: str) -> Form:
    rules, flow = game.rules, game.flow
    players = _in_play(game)
    who = Control(
        "one", "name", tr("Who won?") if kind in (WIN, ALSO) else tr("Who?"), "", players, winner, is_needed=True
    )
    if kind not in (WIN, ALSO):
        values = value_controls(rules, flow, flow.SUPPLIED)
        short = tr("One tile short of a win.")
        return Form(
            [who, *(each._replace(help=short) if each.type == "hand" else each for each in values)],
            _own_words(game, kind),
        )
    way = way_control(players, "name")
    if kind is ALSO and game.history and (discarders := game.history[-1].parties.discarders):
        way = way._replace(value=f"from:{game.seating(game.history[-1].before)[discarders[0]]}")
    at_a_win = [word for word in flow.WORDS if word.name in rules.form.words.split()]
    words = word_controls(rules, (word for word in (*at_a_win, *rules.words) if word not in flow.SUPPLIED), players)
    return Form(
        [who, way, *value_controls(rules, flow, flow.SUPPLIED), *words.first],
        [*meld_controls(rules, _seated(game)), *words.more],
    )


def _own_words(game: Game, kind: LineKind) -> list[Control]:
    words = (word for word in kind.words if isinstance(word, Word) and word.name.isascii() and word.role != "option")
    return [control_for(game.rules, word, _seated(game)) for word in words]


def _tally(game: Game, kind: LineKind) -> list[Control]:
    flow, state = game.flow, game.state
    scores = [
        Control("number", f"key.{name}", name, value=str(tidy(score)), is_needed=True)
        for name, score in zip(game.players, state.scores, strict=True)
    ]
    now = flow.counters(state)._asdict()
    counted = [control_for(game.rules, word, ()) for word in (flow.AT_STAKE if kind is FINAL else flow.COUNTED)]
    counted = [
        each._replace(type="number", value=str(now.get(each.name.removeprefix("key.")) or 0))
        if each.type == "count"
        else each
        for each in counted
    ]
    if kind is FINAL:
        return [*scores, *counted]
    deals = [flow.moved_to(state, passes) for passes in range(flow.length() or flow.WINDS * flow.players)]
    rounds = [Choice(round_id(game, each), round_name(game, each)) for each in deals]
    return [Control("one", "key.round", tr("Round"), choices=rounds, value=round_id(game, state)), *counted, *scores]


def line_form(game: Game, kind: LineKind, winner: str = "") -> Form:
    players = _seated(game)
    who = Control("one", "name", tr("Who?"), "", players, winner, is_needed=True)
    if kind is WIN or kind.shape == "named_hand":
        return _hand_form(game, kind, winner)
    if kind.shape == "payment":
        payers = [each._replace(unless=f"name={each.value}") for each in players]
        return Form(
            [
                who._replace(label=tr("Who won?")),
                Control("some", "key.from", tr("Who pays?"), tr("Leave them all off if everyone pays."), payers),
                Control("hidden", "else.from", value="tsumo"),
                Control("number", "unit.", tr("Each pays"), "", people(map(str, _PAD_AMOUNTS)), is_needed=True),
            ]
        )
    if kind.shape == "amounts":
        help = "" if kind is PENALTY else tr("The changes must add up to zero.")
        return Form(
            [
                Control("number", f"key.{name}", name, help * (at == 0))
                for at, name in enumerate(game.fields.seating if kind.is_play else game.players)
            ]
        )
    if kind in (RESUME, FINAL):
        return Form(_tally(game, kind))
    own = _own_words(game, kind)
    by_shape = {
        "swap": [
            who._replace(label=tr("Who leaves?")),
            Control("text", "name.new", tr("Who sits down?"), is_needed=True),
        ],
        "one_name": [
            who._replace(label=tr(kind.title), choices=controls.labelled(game.rules, kind.choices))
            if kind.choices
            else who
        ],
        "names": [who._replace(type="some")],
        "kongs": [each._replace(is_needed=True) for each in meld_controls(game.rules, _in_play(game))],
    }
    if kind.shape == "win":
        return Form([*own, *meld_controls(game.rules, players)])
    return Form(by_shape.get(kind.shape, []), own)
