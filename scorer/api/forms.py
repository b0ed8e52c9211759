"""The page's forms: what is asked for each kind of line, at one place in a game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from scorer.api import controls
from scorer.api.controls import Choice, Control, Form, other_than, people
from scorer.api.filling import Filled, Parts, fill_in, keyed
from scorer.api.games import OpenGame, Shelf, stop_of
from scorer.api.rules import option_text
from scorer.game.events import ALSO, BY_A_PLAYER, PLAYERS, WIN, Line, parse_line
from scorer.game.hints import speech_example
from scorer.game.replay import Stopped
from scorer.game.sheet import moment_of, round_id, sheet_of
from scorer.game.table import Game
from scorer.inputs.entries import one_hand
from scorer.model.advice import Waits
from scorer.model.amounts import tidy
from scorer.model.errors import GameError, HandError
from scorer.model.hand import KONGS
from scorer.model.results import Refusal, Result
from scorer.model.sheet import POT, Sheet, Stop
from scorer.notation.characters import plain
from scorer.notation.words import CHANKAN, Word
from scorer.regions.registry import all_rules
from scorer.rules.lines import DRAW, FINAL, NET, OWN_FEE, PENALTY, RESUME, LineKind
from scorer.rules.ruleset import RuleSet as RuleSet
from scorer.scoring.evaluate import attempt
from scorer.scoring.outcomes import outcome_of, refusal_of
from scorer.scoring.reader import Reader
from scorer.scoring.waits import waits_of
from scorer.text.language import local_name, tr
from scorer.text.safe import visible

_PAD_AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24)


def rule_choices(shelf: Shelf, for_hands: bool = False) -> list[Choice]:
    known = (each for each in all_rules() if each.scoring.SCORES_HANDS or not for_hands)
    presets = [Choice(each.name, local_name(each.preset.names)) for each in known]
    return presets + [Choice(name, name) for name in shelf.house_rules()]


def changed_options(rules: RuleSet, fields: Filled) -> dict[str, str]:
    chosen = keyed(fields).items()
    return {key: value for key, value in chosen if key in rules.options and value != option_text(rules, key)}


def options_form(rules: RuleSet) -> Form:
    options = (each for each in rules.scoring.OPTIONS if each.name != PLAYERS.keyword)  # the names count them
    found = {each.name: controls.setting(rules, each.word, option_text(rules, each.name)) for each in options}
    return controls.usual_first(found, rules.form.options)


def _seated(game: Game) -> list[Choice]:
    """In the same order all game, so that a thumb knows its way."""
    return people(game.players[player] for player in game.state.chairs)


def _in_play(game: Game) -> list[Choice]:
    out = [game.fields.seating[seat] for seat in game.flow.out(game.state)]
    return [each for each in _seated(game) if each.value not in out]


def _who(label: str, players: Sequence[Choice], name: str = "name") -> Control:
    return Control("one", name, label, choices=players, is_needed=True)


def _win_form(game: Game, kind: LineKind) -> Form:
    rules, flow, players = game.rules, game.flow, _in_play(game)
    way = replace(controls.way_control(players, "name"), is_needed=True)
    if kind is ALSO and game.history and (discarders := game.history[-1].parties.discarders):
        way.value = f"from:{game.seating(game.history[-1].before)[discarders[0]]}"
    elsewhere = [word for each in flow.lines for word in each.words if word.name not in rules.form.words.split()]
    at_a_win = [word for word in flow.WORDS if word not in elsewhere and flow.allows(word.name)]
    unsupplied = (word for word in (*at_a_win, *rules.words) if word not in flow.SUPPLIED)
    words = controls.word_controls(rules, unsupplied, players)
    robbed = [each for each in words.first if each.value == CHANKAN.name]  # beside the payer, whom it explains
    first = [_who(tr("Who won?"), players), way, *robbed, *controls.value_controls(rules, flow, flow.SUPPLIED)]
    first += [each for each in words.first if each not in robbed]
    return Form(first, [*controls.shown_melds(rules, _seated(game)), *words.more])


def _tally(game: Game, kind: LineKind) -> list[Control]:
    flow, state = game.flow, game.state
    scores = [
        Control("signed", f"amount.{each.value}", each.label, value=str(tidy(score)), is_needed=True)
        for each, score in zip(people(game.players), state.scores, strict=True)
    ]
    now, words = flow.counters(state)._asdict(), flow.AT_STAKE if kind is FINAL else flow.COUNTED
    counted = [controls.setting(game.rules, word, str(now.get(word.name) or 0)) for word in words]
    if kind is FINAL:
        return [*scores, *counted]
    deals = (flow.moved_to(state, passes) for passes in range(flow.length() or flow.WINDS * flow.players))
    rounds = [Choice(each.round, each.name) for each in (moment_of(game, deal) for deal in deals)]
    return [Control("one", "key.round", tr("Round"), choices=rounds, value=round_id(game, state)), *counted, *scores]


def _line_form(game: Game, kind: LineKind) -> Form:
    rules, players, everyone = game.rules, _seated(game), people(game.players)
    if kind in (WIN, ALSO):
        return _win_form(game, kind)
    if kind in (RESUME, FINAL):
        return Form(_tally(game, kind))
    words = (word for word in kind.words if isinstance(word, Word) and word.name.isascii())
    own = [controls.control_for(rules, word, players) for word in words]
    match kind.shape:
        case "win":
            return Form([*own, *controls.shown_melds(rules, players)])
        case "named_hand":
            values = controls.value_controls(rules, game.flow, game.flow.SUPPLIED, tr("One tile short of a win."))
            return Form([_who(tr("Who?"), _in_play(game)), *values], own)
        case "payment":
            help, chips = tr("Leave them all off if everyone pays."), people(map(str, _PAD_AMOUNTS))
            payers = Control("some", "key.from", tr("Who pays?"), help, other_than("name", players))
            amount = Control("number", "unit.", tr("Each pays"), choices=chips, is_needed=True)
            return Form([_who(tr("Who won?"), players), payers, Control("hidden", "else.from", value="tsumo"), amount])
        case "amounts":
            is_owed, named = kind in (PENALTY, OWN_FEE), people(game.fields.seating) if kind.is_play else everyone
            amounts = [Control("number" if is_owed else "signed", f"amount.{each.value}", each.label) for each in named]
            amounts[0].help = "" if is_owed else tr("The changes must add up to zero.")
            return Form(amounts)
        case "handover":
            to = _who(tr("To whom?"), [*other_than("name", everyone), Choice(POT, tr("Pot"))], "name.to")
            return Form([_who(tr("Who pays?"), everyone), to, Control("number", "unit.", tr("Money"), is_needed=True)])
        case "swap":
            leaves = _who(tr("Who leaves?"), [*players, *people(game.fields.guests)])
            return Form([leaves, Control("text", "name.new", tr("Who sits down?"), is_needed=True)])
        case "one_name" if kind.choices:
            return Form([_who(tr(kind.title), controls.labelled(rules, kind.choices))], own)
        case "one_name" | "names":
            return Form([replace(_who(tr("Who?"), players), type="some" if kind.shape == "names" else "one")], own)
    return Form([replace(each, is_spread=True) for each in controls.meld_controls(kind.forms, _in_play(game))], own)


def _line_kinds(game: Game) -> Iterator[LineKind]:
    """A meld that only shares the line of kongs, as an egg does, has a button of its own."""
    for kind in (each for each in game.flow.lines if game.flow.allows(each.keyword)):
        yield kind
        if kind.forms[1:]:
            others = (form for form in kind.forms if form.kind not in KONGS)
            yield from (kind._replace(keyword=form.call, title=form.title, forms=(form,)) for form in others)


class Opened:
    """A game as a page finds it, played as far as any stop."""

    def __init__(self, file: OpenGame) -> None:
        now = file.snapshot()
        self.file, self.name, self.version, self.lines = file, file.path, now.version, now.lines
        self.stop: Stop | None = None
        try:
            self.game: Game | None = now.game()
        except GameError as error:
            self.game, self.stop = error.game if isinstance(error, Stopped) else None, stop_of(file.path, error)
        self.rules = self.game.rules if self.game else None

    @cached_property
    def sheet(self) -> Sheet | None:
        return sheet_of(self.game) if self.game else None

    def line(self, number: int) -> str | None:
        """As a page shows it."""
        return visible(self.lines[number - 1]) if 0 < number <= len(self.lines) else None

    def in_own_words(self, message: str) -> str:
        return controls.in_own_words(self.rules, message) if self.rules else message

    def house_name(self) -> str:
        """Of the house rules that it is played by, if any."""
        found = (re.search(r"(?i)([^\s:=/\\]+)\.toml\b", plain(line).partition("#")[0]) for line in self.lines)
        return next((each[1] for each in found if each), "")


def offer(game: Game) -> list[LineKind]:
    """What may be entered next, beside a win."""
    kinds = [each for each in _line_kinds(game) if each.forms or game.kinds.get(each.keyword) is each]
    kinds = [each for each in kinds if each is not NET or not game.has_begun]
    return [each for each in kinds if each.may_follow_end or not game.state.finished]


def may_join(game: Game) -> bool:
    """Whether the last line is a win on a discard, which another player may share."""
    is_on_a_discard = any(last.line.kind is WIN and last.parties.discarders for last in game.history[-1:])
    return is_on_a_discard and game.flow.SEVERAL_WINNERS


def _place(game: Game, number: int) -> tuple[Game, list[Line], Line | None]:
    """The game as it stood at that line, the earlier lines of the hand, and the line if it is one of notation."""
    found = [(played, line) for played in game.history for line in played.lines if line.number == number]
    if not found:
        return game, [] if game.deal_is_over else [each.line for each in game.deals[-1]], None
    played, line = found[0]
    deal = next((deal for deal in game.deals if any(each is played for each in deal)), [])
    return game.before(played), [each.line for each in deal if each.line.number < number], None if found[1:] else line


def _tick_declared(control: Control, game: Game, earlier: Sequence[Line]) -> None:
    """After the line `riichi Ann`, Ann is ticked under the word `riichi:`."""
    lines = (line for line in earlier if control.name == f"key.{line.kind.keyword}")
    if named := {game.players[game.fields.player(name)] for line in lines for name in line.arguments}:
        control.choices = [each._replace(is_given=each.value in named) for each in control.choices]


def rename_form(file: OpenGame) -> Form:
    who = _who(tr("Who?"), people(file.snapshot().game().players))
    return Form([who, Control("text", "name.new", tr("New name"), is_needed=True)], title=tr("Rename a player"))


def _speech_form(text: str, players: Sequence[str] = ()) -> Form:
    help = tr("In your own words, as in `{example}`.", example=speech_example(players)) if players else ""
    return Form([Control("speech", "say", tr("Type or dictate it"), help, value=text)], title=tr("Say it"))


def entry_form(at: Opened, keyword: str, number: int = 0, old: str = "", winner: str = "", said: str = "") -> Form:
    """For a line at that number, or at the end. It opens with what is `said`, or else the `old` line, filled in."""
    if not at.game:
        return _speech_form(old)
    game, earlier, there = _place(at.game, number)
    line = there if old and not said else None
    with suppress(HandError):  # what is no notation goes in the box for speech
        if said:
            Parts(game, understood := parse_line(number, said, game.kinds))
            line = understood
    kinds = {Choice(WIN.keyword, tr("A win")): game.kinds[BY_A_PLAYER]}
    if game.flow.SEVERAL_WINNERS:
        kinds[Choice(ALSO.keyword, tr("Another winner"))] = ALSO
    kinds |= {Choice(each.keyword, tr(each.title)): each for each in _line_kinds(game)}
    chosen = next((each for each in kinds if each.value == keyword), None)
    if line and not keyword:
        chosen = next((each for each, kind in kinds.items() if kind is line.kind), None)
    instead = [each for each in kinds if each != chosen] if number else []
    if chosen is None:
        return replace(_speech_form(said or old, game.players), instead=instead)
    kind = kinds[chosen]
    form = controls.with_keypad(_line_form(game, kind), game.rules, people(game.fields.seating))
    form.title, form.instead = chosen.label, instead
    form.keyword = "" if kind is game.kinds[BY_A_PLAYER] or kind.forms else kind.keyword
    if kind.keyword == DRAW.keyword and not number:
        form.beforehand = [each for each, other in kinds.items() if other.shape == "named_hand" and other is not ALSO]
    for control in form.first:
        control.value = winner if control.name == "name" else control.value
        _tick_declared(control, game, earlier)
    if line and line.kind is kind:
        fill_in(form, game, line)
    return form


def says_the_same(at: Opened, number: int, line: str, said: str = "") -> bool:
    """As what is `said`, or else the line at that number, though perhaps in other words."""
    if at.game:
        game, _, there = _place(at.game, number)
        with suppress(HandError):
            if other := parse_line(number, said, game.kinds) if said else there:
                return Parts(game, other) == Parts(game, parse_line(number, line, game.kinds))
    return False


def over_the_cap(rules: RuleSet, wins: Sequence[Result]) -> list[str]:
    """A stated value is paid as it stands, so a slip of the finger can cost a fortune."""
    cap = rules.options.get("cap")
    if not (isinstance(cap, int) and rules.flow.ladder(rules.flow.start())):
        return []
    stated = [win.fan for win in wins if win.fan and win.fan > cap and not win.patterns]
    return [tr("{value} is over the cap of {cap}, and is paid as typed.", value=fan, cap=cap) for fan in stated]


def calculated(rules: RuleSet, line: str) -> tuple[Result | Refusal, Waits | None]:
    """A hand with no game, and its waits if it is short of a win."""
    try:
        said = one_hand(Reader(rules, {}), line)
    except HandError as error:
        return refusal_of(error), None
    outcome = outcome_of(attempt(said.rules, said.hand), line)
    if not outcome.ok and outcome.error.code in ("tile-count", "not-a-win"):
        with suppress(HandError):
            return outcome, waits_of(said.rules, said.hand, line)
    return outcome, None
