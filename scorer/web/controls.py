"""A form's controls, from what a rule set declares. A control's name says how `lines.py` writes it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from scorer.model.facts import TILE_ROLES
from scorer.model.hand import SEAT_LETTERS, Hand
from scorer.model.phrases import later
from scorer.model.tiles import EAST, KIND, mpsz
from scorer.notation.spelling import local_spelling
from scorer.notation.values import AMOUNT, COUNT, COUNT_OR_TILES, TILE, WIND
from scorer.notation.words import AnyWord
from scorer.rules.flow import Ladder
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt
from scorer.text.display import WIND_NAMES, draw, seat_name
from scorer.text.language import language, local_name, tr

_MOST_CHIPS = 18
_LABELS = {"on": later("On"), "off": later("Off"), "none": later("Nobody")}


class Choice(NamedTuple):
    value: str
    label: str
    unless: str = ""  # a condition, as for a control
    is_again: bool = False  # the same as the one before, once more


class Control(NamedTuple):
    type: Literal[
        "one", "some", "flag", "count", "number", "text", "tiles", "tile", "hand", "kongs", "melds", "speech", "hidden"
    ]
    name: str
    label: str = ""
    help: str = ""
    choices: Sequence[Choice] = ()
    value: str = ""
    when: str = ""  # conditions such as `mode=tiles,patterns`, separated by spaces, of which one must hold
    is_needed: bool = False
    is_on: bool = False  # for a flag


class Key(NamedTuple):
    """A tile on the keypad, with the notation of what a tap can make of it."""

    tile: int
    label: str
    alone: str
    alike: str  # of which a pung or a kong has the rest
    chow: str
    is_aside: bool


class Keypad(NamedTuple):
    rows: Sequence[Sequence[Key]]  # the three suits, the honours with any red fives, and the flowers
    size: int  # of a full hand
    feeders: Sequence[Choice]


def seats(rules: RuleSet) -> list[Choice]:
    return [Choice(SEAT_LETTERS[seat], seat_name(seat)) for seat in range(rules.scoring.PLAYERS)]


def people(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name) for name in names]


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
    pattern = rules.patterns.get(word.name)
    name = local_name(pattern.names) if pattern else local_spelling(word).replace("-", " ").capitalize()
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
    if word.role == "meld":
        return control._replace(type="melds", name=word.name, choices=players)
    if word.role in TILE_ROLES:
        return control._replace(type="tile" if kind is TILE else "tiles")
    return control._replace(type="number" if kind is AMOUNT else "text")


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
            when=f"value.0={','.join(row.after)}" * bool(row.after),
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
    rows: dict[int, list[Key]] = {}
    for tile in sorted(rules.scoring.tiles):
        kind, is_aside = KIND[tile], tile in rules.scoring.SET_ASIDE
        has_chow = kind < EAST and kind % 9 < 7 and {kind + 1, kind + 2} <= rules.forms.kinds
        key = Key(
            tile,
            draw([tile]),
            mpsz([tile]),
            mpsz([kind]),
            mpsz([tile, kind + 1, kind + 2]) if has_chow else "",
            is_aside,
        )
        rows.setdefault(4 if is_aside else 3 if tile >= EAST else tile // 9, []).append(key)
    return Keypad([rows[number] for number in sorted(rows)], rules.size, feeders)
