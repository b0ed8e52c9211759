"""A form's controls, from what a rule set declares. A control's name says how `filling.line_of` writes it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from scorer.game.hints import speech_example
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
_SCORED = "mode=patterns,tiles"
_NOT_SAID = "mode=value,points,patterns,tiles"
_LABELS = {"on": later("On"), "off": later("Off"), "none": later("Nobody"), "nobody": later("Nobody")}
_LABELS |= {"players": later("Each other player"), "result": later("Off the final result"), "usual": later("As usual")}
_LABELS |= {"each": later("Each"), "win": later("A win"), "top": later("Whoever does best"), "seat": later("By seat")}
_LABELS |= {"159": later("1, 5, 9 or red dragon"), "mps": later("All three suits"), "ps": later("No characters")}
_LABELS |= {"mp": later("No bamboo"), "ms": later("No dots")}
# For rules that have no pattern to name them
_WORD_LABELS = {common.CHANKAN.name: later("Robbed a kong"), common.RINSHAN.name: later("Won after a kong")}


class Choice(NamedTuple):
    value: str
    label: str
    unless: str = ""  # a condition, as for a control
    is_again: bool = False  # the same as the one before, once more
    group: str = ""  # whose meld it is
    is_given: bool = False  # by an earlier line, so that it is ticked for good


class Control(NamedTuple):
    type: _Chips | _Typed | Literal["flag", "count", "tiles", "tile", "hand", "melds", "hidden"]
    name: str
    label: str = ""
    help: str = ""
    choices: Sequence[Choice] = ()
    value: str = ""
    when: str = ""  # a condition, such as `mode=tiles,patterns`
    is_needed: bool = False  # for melds, their tiles are
    is_on: bool = False  # for a flag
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


class Keypad(NamedTuple):
    rows: Sequence[Sequence[TileKey]]  # the three suits, the honours with any red fives, and the flowers
    size: int  # of a full hand
    feeders: Sequence[Choice]


class Form(NamedTuple):
    first: Sequence[Control]
    more: Sequence[Control] = ()  # folded away
    keypad: Keypad | None = None
    keyword: str = ""  # that its line starts with

    @property
    def controls(self) -> list[Control]:
        return [*self.first, *self.more]


def seats_of(rules: RuleSet) -> list[Choice]:
    return [Choice(SEAT_LETTERS[seat], seat_name(seat)) for seat in range(rules.scoring.PLAYERS)]


def people(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, shown_name(name)) for name in names]


def labelled(rules: RuleSet, values: Iterable[str]) -> list[Choice]:
    labels = {**_LABELS, **rules.form.labels}
    return [Choice(value, tr(labels[value]) if value in labels else value) for value in values]


def winds(count: int = 4) -> list[Choice]:
    return [Choice(names[0][0], local_name(names)) for names in WIND_NAMES[:count]]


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


def control_for(rules: RuleSet, word: AnyWord, players: Sequence[Choice], winner: str = "name") -> Control:
    """`winner` is the name of the control that says who won."""
    kind, control = word.kind, Control("text", f"key.{word.name}", *_caption(rules, word))
    if kind is None:
        return control._replace(type="flag", name="word", value=word.name)
    if word.role == "losers":
        players = [each._replace(unless=f"{winner}={each.value}") for each in players]
    if kind.names_players and "," in kind.example:
        return control._replace(type="some", choices=players)
    choices = winds() if kind is WIND else [*(players if kind.names_players else ()), *labelled(rules, kind.choices)]
    if choices:
        return control._replace(type="one", choices=[Choice("", "–"), *choices])
    if kind.read in (COUNT.read, COUNT_OR_TILES.read):
        return control._replace(type="count")
    if word.role in TILE_ROLES:
        return control._replace(type="tile" if kind is TILE else "tiles")
    return as_number(control) if kind in (AMOUNT, AMOUNT_OR_ZERO) else control


def as_number(control: Control) -> Control:
    return control._replace(type="number", name=f"amount.{control.name.partition('.')[2]}")


def by_number(rules: RuleSet, ladder: Ladder) -> Control:
    """One number, with a chip for each of the least that win."""

    def wins(value: object) -> bool:
        words = rules.vocabulary.say_all([ladder.form.format(value), "tsumo"])
        return isinstance(attempt(rules, Hand((), None, (), words)), Scored)

    least = [str(value) for value in ladder.values[: 2 * _MOST_CHIPS] if wins(value)][:_MOST_CHIPS]
    return Control(
        "number", f"unit.{ladder.form.format('')}", tr(rules.wording.unit), "", people(least), is_needed=True
    )


def by_rows(rules: RuleSet) -> list[Control]:
    return [
        Control(
            "one",
            f"value.{number}",
            tr(row.title),
            choices=[
                Choice(word, local_name(names) if names else "".join(filter(str.isdigit, word)))
                for word, names in row.words.items()
            ],
            when=f"value.0={','.join(row.after)}" if row.after else "",
            is_needed=True,
        )
        for number, row in enumerate(rules.form.values)
    ]


def by_patterns(rules: RuleSet, supplied: Iterable[AnyWord]) -> Control:
    """The least first. What a count decides has a control of its own."""
    known = [word.name for word in supplied]
    patterns = (
        each
        for each in rules.patterns.values()
        if not (each.spoken and each.id in rules.scoring.BONUS) and each.id not in known
    )
    choices = [
        Choice(each.id, f"× {times + 1}" if times else local_name(each.names), is_again=times > 0)
        for each in sorted(patterns, key=lambda each: each.value)
        for times in range(each.most)
    ]
    return Control("some", "key.as", tr("Patterns"), tr("Leave them all off for a plain win."), choices)


def keypad(rules: RuleSet, feeders: Sequence[Choice]) -> Keypad:
    rows: dict[int, list[TileKey]] = {}
    for tile in sorted(rules.scoring.tiles):
        kind, is_aside = KIND[tile], tile in rules.scoring.SET_ASIDE
        has_chow = kind < EAST and kind % 9 < 7 and {kind + 1, kind + 2} <= rules.forms.kinds
        key = TileKey(
            tile,
            draw([tile]),
            mpsz([tile]),
            mpsz([kind]),
            mpsz([tile, kind + 1, kind + 2]) if has_chow else "",
            is_aside,
        )
        rows.setdefault(4 if is_aside else 3 if tile >= EAST else tile // 9, []).append(key)
    return Keypad([rows[number] for number in sorted(rows)], rules.size, feeders)


def usual_first(by_name: Mapping[str, Control], usual: str) -> Form:
    names = [name for name in usual.split() if name in by_name]
    return Form([by_name[name] for name in names], [each for name, each in by_name.items() if name not in names])


def speech(text: str = "", players: Sequence[str] = ()) -> Control:
    help = tr("In your own words, as in `{example}`.", example=speech_example(players)) if players else ""
    return Control("speech", "say", tr("Type or dictate it"), help, value=text, is_needed=True)


def value_controls(rules: RuleSet, flow: AnyFlow, supplied: Iterable[AnyWord] = ()) -> list[Control]:
    """A tab for each way in which these rules take a value. What is `supplied` is not asked."""
    ladder = flow.ladder(flow.start())
    stated = by_rows(rules) or ([by_number(rules, ladder)] if ladder else [])
    payout = [
        as_number(control_for(rules, word, ()))._replace(
            type="signed", help=word.kind.example.replace("|", "   "), is_needed=True
        )
        for word in rules.words
        if word.role == "value" and word.kind and "/" in word.kind.example
    ]
    qualifiers = [
        each._replace(name="value.named", when="", is_needed=False, choices=[Choice("", "–"), *each.choices])
        for each in stated[1:]
    ]
    tabs = {
        Choice("value", tr("Value")): stated,
        Choice("points", tr("Points")): payout,
        Choice("patterns", tr("Patterns")): [
            by_patterns(rules, supplied),
            Control("hidden", "else.as", value="as:plain"),
            *qualifiers,
        ],
        Choice("tiles", tr("Tiles")): [
            Control(
                "hand",
                "hand",
                tr("Tiles"),
                tr("Tap the winning tile last. It stays marked until you take it out."),
                is_needed=True,
            )
        ],
        Choice("say", tr("Say it")): [speech()._replace(name="rest")],
    }
    offered = [tab for tab, own in tabs.items() if own]
    within = [each._replace(when=each.when or f"mode={tab.value}") for tab, own in tabs.items() for each in own]
    return [Control("one", "mode", choices=offered, value=offered[0].value), *within]


def _modes_of(rules: RuleSet, word: AnyWord) -> str:
    """What only a pattern counts is not asked beside a stated value, nor a tile where there is no hand."""
    if word.name in rules.form.for_patterns.split():
        return "mode=patterns"
    is_counted = not rules.earners.isdisjoint([word, *dict(word.implies)]) and word not in rules.flow.WORDS
    if word.name in rules.form.for_tiles.split() or word in (common.WILD, common.SEEN):
        return "mode=tiles"
    # Beside a stated value these add nothing, but they still decide who pays, or whose kong goes back.
    moves_money = word is common.CHANKAN or common.RON in dict(word.implies)
    moves_money |= word is common.RINSHAN and rules.scoring.PAYS_KONGS
    return _SCORED if is_counted and not moves_money else ""


def word_controls(rules: RuleSet, words: Iterable[AnyWord], players: Sequence[Choice], winner: str = "name") -> Form:
    """One control for each thing that can be said."""
    by_name: dict[str, AnyWord] = {}
    for word in words:
        is_own = word.name.isascii() and word.role not in ("value", "option", "meld") and word not in _ASKED_APART
        is_a_synonym = word not in rules.earners and any(
            each in (common.RON, common.PASSED) for each, _ in word.implies
        )
        if (
            is_own
            and not is_a_synonym
            and word.name != common.CLAIMED.name
            and word.help not in (each.help for each in by_name.values())
        ):
            by_name.setdefault(word.name, word)
    asked = sorted(by_name.values(), key=lambda each: each in common.COMMON_WORDS)
    found = {
        word.name: control_for(rules, word, players, winner)._replace(when=_modes_of(rules, word)) for word in asked
    }
    return usual_first(found, rules.form.words)


def _ways(form: MeldForm, others: Sequence[Choice], in_a_game: bool) -> dict[str, str]:
    """How such a meld may be made, in notation and in words."""
    ways = {} if form.feeder == "needed" else {form.call: tr(form.title)}
    if form.feeder == "needed" or form.kind == "kong":
        ways |= {f"{form.call}@{each.value}": tr("Fed by {name}", name=each.label) for each in others}
    if form.grows and in_a_game:
        ways |= {f"{form.call}+{more}": f"{tr(form.title)} +{more}" for more in range(1, _MOST_ADDED + 1)}
    return ways


def meld_controls(rules: RuleSet, players: Sequence[Choice], in_a_game: bool = True) -> list[Control]:
    """Anyone's melds that are paid for: one control for the kongs, and one for each other kind."""
    found: dict[str, Control] = {}
    for form in rules.flow.KONG_LINE.forms if rules.flow.KONG_LINE else ():
        if form.kind in KONGS:
            control = Control("melds", "meld.kong", tr("Kongs"), rack="tile")
        else:
            control = Control("melds", f"meld.{form.call}", tr(form.title), rack="tiles" if form.has_tiles else "")
        made = [
            Choice(f"{owner.value}:{way}", label, group=owner.label)
            for owner in players
            for way, label in _ways(form, [each for each in players if each != owner], in_a_game).items()
        ]
        control = found.get(control.name, control._replace(is_needed=not in_a_game))
        found[control.name] = control._replace(choices=[*control.choices, *made])
    return list(found.values())


def shown_melds(rules: RuleSet, players: Sequence[Choice], in_a_game: bool = True) -> list[Control]:
    """Those that a win or a draw may show."""
    return [each for each in meld_controls(rules, players, in_a_game) if each.rack]


def way_control(players: Sequence[Choice], winner: str) -> Control:
    others = [Choice(f"from:{each.value}", each.label, f"{winner}={each.value}") for each in players]
    return Control(
        "one", "word.way", tr("From whom?"), choices=[Choice("tsumo", tr("Self-drawn")), *others], is_needed=True
    )


def hand_form(rules: RuleSet) -> Form:
    """For a hand with no game, whose seats go by their winds."""
    rules.require_hands()
    seats = seats_of(rules)
    tabs, *values = value_controls(rules, rules.flow)
    words = word_controls(rules, rules.words, seats, "key.seat")
    place = [
        Control("one", "key.seat", tr("The winner's seat"), choices=seats, value=SEAT_LETTERS[common.SEAT.default]),
        way_control(seats, "key.seat")._replace(is_needed=False),
        Control("one", "key.round", tr("Round wind"), choices=winds(), value=SEAT_LETTERS[common.ROUND.default]),
    ]
    place = [each._replace(when=_NOT_SAID) for each in place]
    first = [tabs._replace(value="tiles"), *values, *place, *words.first]
    return Form(first, [*shown_melds(rules, seats, in_a_game=False), *words.more], keypad(rules, seats))


def _named(rules: RuleSet, field: str) -> str | None:
    """What the page calls a piece of notation, if it has a name there."""
    key, value = split_field(field)
    titles = {name: each.title for each in rules.flow.lines for name in (each.keyword, *each.aliases.split())}
    titles |= {"undo": later("Undo")}
    titles |= {"also": later("Another winner"), "tsumo": later("Self-drawn"), "as": later("Patterns")}
    titles |= {"from": later("From whom?"), "ron": later("From whom?"), "seat": later("The winner's seat")}
    words = rules.vocabulary_with(rules.flow.WORDS)
    word = words.word_of(field) or words.word_of(f"{key}:")
    if key in titles or word or key in rules.patterns:
        name = tr(titles[key]) if key in titles else _caption(rules, word)[0] if word else _pattern_name(rules, key)
        values = listed(_pattern_name(rules, each) for each in value.split(",") if each and each != "NAME")
        with suppress(HandError):
            if word and word.role in TILE_ROLES and isinstance(tiles := words.say(field)[0].value, tuple):
                values = draw(tiles)
        count = key[: len(key) - len(key.lstrip("0123456789"))]  # of 3han
        return values if key == "as" and values else " ".join(filter(None, [count, name, values]))
    return None


def _pattern_name(rules: RuleSet, id: str) -> str:
    return local_name(rules.patterns[id].names) if id in rules.patterns else shown_name(id)


def in_own_words(rules: RuleSet, message: str, line: str = "") -> str:
    """A refusal for someone who tapped that line: controls by their labels, and no advice on what to type."""
    ids = [each for found in re.findall(r"\bas:(\S+)", line) for each in found.split(",") if each in rules.patterns]
    kept: list[str] = []
    for sentence in re.split(r"(?<=[.?]) (?=[A-Z`])|(?<=[。？])", message):
        texts = sentence.split("`")
        names = [[_named(rules, field) for field in quoted.split()] for quoted in texts[1::2]]
        if kept and not all(all(each) for each in names):
            continue
        for at, (quoted, own) in enumerate(zip(texts[1::2], names, strict=True)):
            texts[2 * at + 1] = tr("“{text}”", text=" ".join(filter(None, own)) if all(own) else quoted)
        for id in ids:
            whole = rf"(?<![\w-]){id}(?![\w-])"
            texts[::2] = [re.sub(whole, _pattern_name(rules, id), each, flags=re.ASCII) for each in texts[::2]]
        kept.append("".join(texts))
    return sentences(*kept)
