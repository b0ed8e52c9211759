"""A form's controls, from what a rule set declares. A control's name says how `filling.line_of` writes it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from scorer.model.errors import HandError
from scorer.model.facts import TILE_ROLES
from scorer.model.hand import KONGS, SEAT_LETTERS, Hand
from scorer.model.phrases import later
from scorer.model.tiles import EAST, KIND, mpsz
from scorer.notation import words as common
from scorer.notation.parser import split_field
from scorer.notation.values import AMOUNT, AMOUNT_OR_ZERO, COUNT, COUNT_OR_TILES, TILE, WIND
from scorer.notation.words import AnyWord, local_spelling
from scorer.rules.flow import AnyFlow, Ladder
from scorer.rules.lines import MeldForm
from scorer.rules.region import ValueRow
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt
from scorer.text.display import WIND_NAMES, draw, seat_name, shown_name
from scorer.text.language import language, listed, local_name, sentences, tr

_Chips = Literal["one", "some", "kept"]
_Typed = Literal["number", "signed", "text", "speech"]

_MOST_CHIPS = 18
_MOST_ADDED = 3  # tiles at once, to a meld that grows
_ASKED_APART: tuple[AnyWord, ...] = (common.RON, common.TSUMO, common.FROM, common.SEAT, common.ROUND)
_ASKED_APART += (common.AS_DEALER, common.NON_DEALER, *common.QUESTIONS)
_LABELS = {"on": later("On"), "off": later("Off"), "none": later("Nobody"), "nobody": later("Nobody")}
_LABELS |= {"players": later("Each other player"), "result": later("Off the final result"), "usual": later("As usual")}
_LABELS |= {"each": later("Each"), "win": later("A win"), "top": later("Whoever does best"), "seat": later("By seat")}
_LABELS |= {"159": later("1, 5, 9 or red dragon"), "mps": later("All three suits"), "ps": later("No characters")}
_LABELS |= {"mp": later("No bamboo"), "ms": later("No dots")}
# For rules that have no pattern to name them
_WORD_LABELS = {common.CHANKAN.name: later("Robbed a kong"), common.RINSHAN.name: later("Won after a kong")}
_TITLES = {"also": later("Another winner"), "tsumo": later("Self-drawn"), "as": later("Patterns")}
_TITLES |= {"from": later("From whom?"), "ron": later("From whom?"), "seat": later("The winner's seat")}
_TITLES |= {"undo": later("Undo")}


class Choice(NamedTuple):
    value: str
    label: str
    unless: str = ""  # a condition, as for a control
    is_again: bool = False  # the same as the one before, once more
    group: str = ""  # whose meld it is
    is_given: bool = False  # by an earlier line, so that it is ticked for good


@dataclass
class Control:
    type: _Chips | _Typed | Literal["flag", "count", "tiles", "tile", "hand", "melds", "hidden"]
    name: str
    label: str = ""
    help: str = ""
    choices: Sequence[Choice] = ()
    value: str = ""
    when: str = ""  # a condition, such as `mode=tiles,patterns`
    is_needed: bool = False  # for melds, their tiles are
    is_filled: bool = False  # from a line. A flag is then ticked.
    # For melds: each one's choice and tiles, what a row's rack holds, and whether the first row is spread out as chips
    rows: Sequence[tuple[str, str]] = ()
    rack: Literal["tile", "tiles", ""] = ""
    is_spread: bool = False


class TileKey(NamedTuple):
    """A tile on the keypad, with the notation of what a tap can make of it."""

    tile: int
    label: str
    alone: str
    alike: str  # of which a pung or a kong has the rest
    chow: str
    is_aside: bool


@dataclass
class Form:
    first: list[Control]
    more: Sequence[Control] = ()  # folded away
    title: str = ""
    keyword: str = ""  # that its line starts with
    keys: Sequence[Sequence[TileKey]] = ()  # the rows of its keypad
    size: int = 0  # of a full hand
    feeders: Sequence[Choice] = ()  # who may have given a meld's tile
    instead: Sequence[Choice] = ()  # the other kinds of line that could stand there
    beforehand: Sequence[Choice] = ()  # those that belong just above it


def people(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, shown_name(name)) for name in names]


def labelled(rules: RuleSet, values: Iterable[str]) -> list[Choice]:
    labels = {**_LABELS, **rules.form.labels}
    return [Choice(value, tr(labels[value]) if value in labels else value) for value in values]


def _winds() -> list[Choice]:
    return [Choice(names[0][0], local_name(names)) for names in WIND_NAMES]


def _caption(rules: RuleSet, word: AnyWord) -> tuple[str, str]:
    """The label and the help. Where the reader's language has no name for the word, the help is the label."""
    if word.name in rules.form.labels:
        label = tr(rules.form.labels[word.name])
        return label, "" if label.lower() in tr(word.help) else tr(word.help)
    if pattern := rules.patterns.get(word.name):
        name = local_name(pattern.names)
    elif word.name in _WORD_LABELS:
        name = tr(_WORD_LABELS[word.name])
    else:
        name = local_spelling(word).replace("-", " ").capitalize()
    return (tr(word.help), "") if name.isascii() and language.get() != "en" else (name, tr(word.help))


def control_for(rules: RuleSet, word: AnyWord, players: Sequence[Choice] = (), winner: str = "name") -> Control:
    """`winner` is the name of the control that says who won."""
    kind, control = word.kind, Control("text", f"key.{word.name}", *_caption(rules, word))
    if kind is None:
        return replace(control, type="flag", name="word", value=word.name)
    if word.role == "losers":
        players = other_than(winner, players)
    if kind.names_players and "," in kind.example:
        return replace(control, type="some", choices=players)
    choices = _winds() if kind is WIND else [*(players if kind.names_players else ()), *labelled(rules, kind.choices)]
    if choices:
        return replace(control, type="one", choices=[Choice("", "–"), *choices])
    if kind.read in (COUNT.read, COUNT_OR_TILES.read):
        return replace(control, type="count")
    if word.role in TILE_ROLES:
        return replace(control, type="tile" if kind is TILE else "tiles")
    return replace(control, type="number", name=f"amount.{word.name}") if kind in (AMOUNT, AMOUNT_OR_ZERO) else control


def setting(rules: RuleSet, word: AnyWord, value: str) -> Control:
    """For what always has a value. A count is typed, since it may be large."""
    control = control_for(rules, word)
    if control.type == "count":
        return replace(control, type="number", name=f"amount.{word.name}", value=value)
    return control if control.type == "flag" else replace(control, choices=control.choices[1:], value=value)


def other_than(name: str, players: Iterable[Choice]) -> list[Choice]:
    """Whoever is chosen in the control of that name is not offered."""
    return [each._replace(unless=f"{name}={each.value}") for each in players]


def usual_first(by_name: Mapping[str, Control], usual: str) -> Form:
    names = [name for name in usual.split() if name in by_name]
    return Form([by_name[name] for name in names], [each for name, each in by_name.items() if name not in names])


def with_keypad(form: Form, rules: RuleSet, feeders: Sequence[Choice]) -> Form:
    """Its rows are the three suits, the honours with any red fives, and the flowers."""
    rows: dict[int, list[TileKey]] = {}
    for tile in sorted(rules.scoring.tiles):
        kind, is_aside = KIND[tile], tile in rules.scoring.SET_ASIDE
        has_chow = kind < EAST and kind % 9 < 7 and {kind + 1, kind + 2} <= rules.forms.kinds
        chow = mpsz([tile, kind + 1, kind + 2]) if has_chow else ""
        key = TileKey(tile, draw([tile]), mpsz([tile]), mpsz([kind]), chow, is_aside)
        rows.setdefault(4 if is_aside else min(tile // 9, 3), []).append(key)
    return replace(form, keys=[rows[number] for number in sorted(rows)], size=rules.size, feeders=feeders)


def _by_number(rules: RuleSet, ladder: Ladder) -> Control:
    """One number, with a chip for each of the least that win."""
    least: list[Choice] = []
    for value in ladder.values[: 2 * _MOST_CHIPS]:
        words = rules.vocabulary.say_all([ladder.form.format(value), "tsumo"])
        if len(least) < _MOST_CHIPS and isinstance(attempt(rules, Hand((), None, (), words)), Scored):
            least.append(Choice(str(value), str(value)))
    return Control("number", f"unit.{ladder.form.format('')}", tr(rules.wording.unit), choices=least, is_needed=True)


def _by_row(number: int, row: ValueRow) -> Control:
    chips = [Choice(word, local_name(names) if names else re.sub(r"\D", "", word)) for word, names in row.words.items()]
    when = f"value.0={','.join(row.after)}" if row.after else ""
    return Control("one", f"value.{number}", tr(row.title), choices=chips, when=when, is_needed=True)


def _by_patterns(rules: RuleSet, supplied: Iterable[AnyWord]) -> Control:
    """The least first. What a count decides has a control of its own."""
    known = [word.name for word in supplied]
    choices = [
        Choice(each.id, f"× {times + 1}" if times else local_name(each.names), is_again=times > 0)
        for each in sorted(rules.patterns.values(), key=lambda each: each.value)
        if not (each.spoken and each.id in rules.scoring.BONUS) and each.id not in known
        for times in range(each.most)
    ]
    return Control("some", "key.as", tr("Patterns"), tr("Leave them all off for a plain win."), choices)


def value_controls(rules: RuleSet, flow: AnyFlow, supplied: Iterable[AnyWord] = (), tiles: str = "") -> list[Control]:
    """A tab for each way in which these rules take a value. What is `supplied` is not asked. `tiles` is their help."""
    stated = [_by_row(number, row) for number, row in enumerate(rules.form.values)]
    if not stated and (ladder := flow.ladder(flow.start())):
        stated = [_by_number(rules, ladder)]
    payout = [
        Control("signed", f"amount.{word.name}", _caption(rules, word)[0], help.replace("|", "   "), is_needed=True)
        for word in rules.words
        if word.role == "value" and word.kind and "/" in (help := word.kind.example)
    ]
    named = [_by_patterns(rules, supplied), Control("hidden", "else.as", value="as:plain")]
    named += [Control("one", "value.named", row.label, choices=[Choice("", "–"), *row.choices]) for row in stated[1:]]
    tiles = tiles or tr("Tap the winning tile last. It stays marked until you take it out.")
    tabs = {
        Choice("value", tr("Value")): stated,
        Choice("points", tr("Points")): payout,
        Choice("patterns", tr("Patterns")): named,
        Choice("tiles", tr("Tiles")): [Control("hand", "hand", tr("Tiles"), tiles, is_needed=True)],
        Choice("say", tr("Say it")): [Control("speech", "rest", tr("Type or dictate it"))],
    }
    offered = [tab for tab, own in tabs.items() if own]
    within = [replace(each, when=each.when or f"mode={tab.value}") for tab, own in tabs.items() for each in own]
    return [Control("one", "mode", choices=offered, value=offered[0].value), *within]


def _modes_of(rules: RuleSet, word: AnyWord) -> str:
    """What only a pattern counts is not asked beside a stated value, nor a tile where there is no hand."""
    if word.name in rules.form.for_patterns.split():
        return "mode=patterns"
    if word.name in rules.form.for_tiles.split() or word in (common.WILD, common.SEEN):
        return "mode=tiles"
    is_counted = not rules.earners.isdisjoint([word, *dict(word.implies)]) and word not in rules.flow.WORDS
    # Beside a stated value these add nothing, but they still decide who pays, or whose kong goes back.
    moves_money = word is common.CHANKAN or common.RON in dict(word.implies)
    moves_money |= word is common.RINSHAN and rules.scoring.PAYS_KONGS
    return "mode=patterns,tiles" if is_counted and not moves_money else ""


def word_controls(rules: RuleSet, words: Iterable[AnyWord], players: Sequence[Choice], winner: str = "name") -> Form:
    """One control for each thing that can be said."""
    asked: list[AnyWord] = []
    for word in words:
        is_own = word.name.isascii() and word.role not in ("value", "option", "meld") and word not in _ASKED_APART
        is_a_synonym = word not in rules.earners and bool(dict(word.implies).keys() & {common.RON, common.PASSED})
        is_asked = any(word.name == each.name or word.help == each.help for each in asked)
        if is_own and not is_a_synonym and not is_asked and word.name != common.CLAIMED.name:
            asked.append(word)
    found = {}
    for word in sorted(asked, key=lambda word: word in common.COMMON_WORDS):
        found[word.name] = replace(control_for(rules, word, players, winner), when=_modes_of(rules, word))
    return usual_first(found, rules.form.words)


def _ways(form: MeldForm, owner: Choice, players: Sequence[Choice], in_a_game: bool) -> list[Choice]:
    """How that player may make such a meld."""
    ways = {} if form.feeder == "needed" else {"": tr(form.title)}
    if form.feeder == "needed" or form.kind == "kong":
        ways |= {f"@{each.value}": tr("Fed by {name}", name=each.label) for each in players if each != owner}
    if form.grows and in_a_game:
        ways |= {f"+{more}": f"{tr(form.title)} +{more}" for more in range(1, _MOST_ADDED + 1)}
    return [Choice(f"{owner.value}:{form.call}{way}", label, group=owner.label) for way, label in ways.items()]


def meld_controls(forms: Iterable[MeldForm], players: Sequence[Choice], in_a_game: bool = True) -> list[Control]:
    """Anyone's melds that are paid for: one control for the kongs, and one for each other kind."""
    found: dict[str, Control] = {}
    for form in forms:
        if form.kind in KONGS:
            control = Control("melds", "meld.kong", tr("Kongs"), rack="tile")
        else:
            control = Control("melds", f"meld.{form.call}", tr(form.title), rack="tiles" if form.has_tiles else "")
        control = found.setdefault(control.name, replace(control, is_needed=not in_a_game))
        for owner in players:
            control.choices = [*control.choices, *_ways(form, owner, players, in_a_game)]
    return list(found.values())


def shown_melds(rules: RuleSet, players: Sequence[Choice], in_a_game: bool = True) -> list[Control]:
    """Those that a win or a draw may show."""
    forms = rules.flow.KONG_LINE.forms if rules.flow.KONG_LINE else ()
    return [each for each in meld_controls(forms, players, in_a_game) if each.rack]


def way_control(players: Sequence[Choice], winner: str) -> Control:
    others = [each._replace(value=f"from:{each.value}") for each in other_than(winner, players)]
    return Control("one", "word.way", tr("From whom?"), choices=[Choice("tsumo", tr("Self-drawn")), *others])


def hand_form(rules: RuleSet) -> Form:
    """For a hand with no game, whose seats go by their winds."""
    rules.require_hands()
    seats = [Choice(SEAT_LETTERS[seat], seat_name(seat)) for seat in range(rules.scoring.PLAYERS)]
    tabs, *values = value_controls(rules, rules.flow)
    words = word_controls(rules, rules.words, seats, "key.seat")
    place = [
        Control("one", "key.seat", tr("The winner's seat"), choices=seats, value=SEAT_LETTERS[common.SEAT.default]),
        way_control(seats, "key.seat"),
        Control("one", "key.round", tr("Round wind"), choices=_winds(), value=SEAT_LETTERS[common.ROUND.default]),
    ]
    place = [replace(each, when="mode=value,points,patterns,tiles") for each in place]
    first = [replace(tabs, value="tiles"), *values, *place, *words.first]
    return with_keypad(Form(first, [*shown_melds(rules, seats, in_a_game=False), *words.more]), rules, seats)


def _named(rules: RuleSet, field: str) -> str:
    """What the page calls a piece of notation, if it has a name there."""
    key, value = split_field(field)
    titles = {name: each.title for each in rules.flow.lines for name in (each.keyword, *each.aliases.split())} | _TITLES
    words = rules.vocabulary_with(rules.flow.WORDS)
    word = words.word_of(field) or words.word_of(f"{key}:")
    if not (key in titles or word or key in rules.patterns):
        return ""
    name = tr(titles[key]) if key in titles else _caption(rules, word)[0] if word else _pattern_name(rules, key)
    values = listed(_pattern_name(rules, each) for each in value.split(",") if each and each != "NAME")
    with suppress(HandError):
        if word and word.role in TILE_ROLES and isinstance(tiles := words.say(field)[0].value, tuple):
            values = draw(tiles)
    count = key.removesuffix(key.lstrip("0123456789"))  # of 3han
    return values if key == "as" and values else " ".join(filter(None, [count, name, values]))


def _pattern_name(rules: RuleSet, id: str) -> str:
    return local_name(rules.patterns[id].names) if id in rules.patterns else shown_name(id)


def in_own_words(rules: RuleSet, message: str, line: str = "") -> str:
    """A refusal for someone who tapped that line: controls by their labels, and no advice on what to type."""
    ids = rules.patterns.keys() & ",".join(re.findall(r"\bas:(\S+)", line)).split(",")

    def reworded(found: re.Match[str]) -> str:
        if found[1] is None:
            return _pattern_name(rules, found[0]) if found[0] in ids else found[0]
        names = [_named(rules, field) for field in found[1].split()]
        return tr("“{text}”", text=" ".join(names) if all(names) else found[1])

    first, *rest = re.split(r"(?<=[.?]) (?=[A-Z`])|(?<=[。？])", message)
    kept = (each for each in rest if all(_named(rules, field) for field in " ".join(each.split("`")[1::2]).split()))
    return sentences(*(re.sub(r"`([^`]*)`|[A-Za-z0-9_-]+", reworded, each) for each in (first, *kept)))
