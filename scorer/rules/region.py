"""A game as its module declares it: a part for each kind of caller."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from scorer.model.amounts import Amount, shown
from scorer.model.facts import Facts
from scorer.model.payments import Transfer
from scorer.model.phrases import Names, later
from scorer.notation.words import FAN, Flag, Word
from scorer.readings.shapes import Wait
from scorer.rules.base import Rules, Value
from scorer.rules.options import Source
from scorer.rules.patterns import Pattern
from scorer.text.language import tr, tr_n

RARE_WINS = ((0.03, "rinshan"), (0.003, "chankan"), (0.01, "wall-end"), (0, "tenhou"), (0, "chiihou"), (0, "renhou"))


class Slip(NamedTuple):
    """A mistake that a learner might make, and what it would lead to."""

    id: str
    text: str  # {what} stands for the subject
    value: Value
    subject: str = ""
    transfers: Sequence[Transfer] | None = None  # where the mistake is in the paying
    about: Sequence[Pattern] = ()  # counted, though the hand does not score them


class Chart(NamedTuple):
    """A payment table. A cell is the words of its column, its row and the chart, scored both ways."""

    title: str
    rows: Sequence[str]
    words: str = ""
    columns: Sequence[str] = ("",)
    names_patterns: bool = True  # or else those of its rows only stand for their worth


class Topic(NamedTuple):
    """A drill that asks for one number, whose unit is the topic's name."""

    name: str
    question: str
    word: Flag  # which asks it on a problem's line
    answer: Callable[[Value], int | None]
    is_worth_asking: Callable[[Value], bool]


def _same_fan(stated: Facts, value: Value, alone: bool) -> bool:
    return stated[FAN] in (None, value.fan)


class Teaching(NamedTuple):
    charts: Sequence[Chart] = ()
    # For practice problems: the chance of some words. `study/problems.py` fills in {tile}, {other} and the like.
    drill_words: Sequence[tuple[float, str]] = RARE_WINS
    topics: Sequence[Topic] = ()
    # The game's own mistakes. Missed patterns and worse readings are tried for every game.
    slips: Callable[[Rules, Value], Iterable[Slip]] = lambda rules, value: ()
    how_to_answer: str = later("Answer with the total or the shares: `12`, `4all`, `2/4`.")
    # Whether the value that an answer states is this one. The flag says that the answer has nothing else.
    is_stated_rightly: Callable[[Facts, Value, bool], bool] = _same_fan
    own_discards: Word[tuple[int, ...]] | None = None  # where they can bar a win
    declarations: Sequence[Flag] = ()  # what a player may choose to say, which can turn a hand into a win
    # Words that say less in an answer than on a line. `as:a|b` stands for whichever of those the hand has.
    in_answers: Mapping[str, str] = {}
    extras: Sequence[Callable[[Value], int]] = ()  # what players count beside the patterns: the dealer's tai
    # Names of a pattern that also say what the wait was
    wait_names: Mapping[str, Wait] = {}
    # What may be looked up as one pattern, though it is scored as these: its one need is what they have in common
    families: Mapping[Pattern, Sequence[str]] = {}
    how_to_pay: str = later(
        "Work out one share from the hand's value. Then ask who pays, and whether anyone pays more."
    )
    # Numbers that sound working may pass through, beside the value and the payments
    on_the_way: Callable[[Value], Iterable[int]] = lambda value: ()
    calls_fan_points: bool = False  # as the rule book does, so that `17 points` may be either


if TYPE_CHECKING:
    from scorer.rules.flow import AnyFlow


class Preset(NamedTuple):
    name: str
    names: Names
    options: Mapping[str, object] = {}  # from `Option.being`
    sources: Mapping[str, Source] = {}  # by option, where its own value is not from a rule text
    aliases: str = ""  # other names that choose it, separated by spaces


def _points(amount: Amount) -> str:
    return tr_n("{amount} point", "{amount} points", 1 if amount == 1 else 2, amount=shown(amount))


class Wording(NamedTuple):
    """How a report speaks of a value."""

    unit: str = later("Fan")  # heads the column of pattern values
    notes: Callable[[Value], Iterable[str]] = lambda value: ()
    # In a few words, such as `3 han 40 fu`. Empty where only the payments say it.
    worth: Callable[[Value], str] = lambda value: "" if value.fan is None else tr("{fan} fan", fan=value.fan)
    stated: Callable[[Value], list[str]] = lambda value: [] if value.fan is None else [f"{value.fan}fan"]  # as notation
    points: Callable[[Amount], str] = _points
    japanese: Mapping[str, str] = {}  # for the units of `stated`
    limit: Callable[[str], str] = lambda limit: tr("capped")  # the name of a result's `limit`
    fan: Callable[[int], str] = lambda fan: tr("{fan} fan", fan=fan)


class Slang(NamedTuple):
    """What players of this game say beyond the names of its patterns and words, which speech knows already."""

    sayings: Mapping[str, str] = {}  # notation, and what stands for it, separated by commas
    together: Mapping[str, str] = {}  # patterns, words and mentions (`bao`, `no-wild`), and what they make
    on_self_draw: Mapping[str, str] = {}  # a pattern that is another when self-drawn
    sums: tuple[str, ...] = ()  # counts that add one each to a stated value, as in "8 fan plus 2 flowers"
    ones: tuple[str, ...] = ()  # counts that are 1 when said alone, as in "riichi dora"
    counts: Mapping[str, str] = {}  # a count, and the words for the tiles that it counts: 中两个马
    qualifiers: tuple[str, ...] = ()  # words of a value that are not all of one
    dealers: tuple[str, ...] = ()  # words for what only the dealer does, whoever wins
    turned: Mapping[str, str] = {}  # such a word, and what it stands for when the tiles are turned up: 翻了四只马
    dealers_points: tuple[str, ...] = ()  # usual for a dealer, but possible for another
    denied_of_payer: Mapping[str, str] = {}  # a list of players, and what says "dealt in, and is not in it"
    of_winners: tuple[str, ...] = ()  # lists of losers that go without saying of the winner
    liable: tuple[str, ...] = ()  # wins for which the rules make whoever gave the tile pay for all
    fed: str = ""  # the word that lists who fed the winner's melds
    # From points with honba in them, the honba and the number of players, to the points without; or to nothing
    before_honba: Callable[[str, int, int], str] = lambda points, honba, players: ""


class ValueRow(NamedTuple):
    """Part of a stated value, of which a player taps one."""

    title: str
    words: Mapping[str, Names | None]  # in notation, each with its name if it is not a number
    after: Sequence[str] = ()  # the words of the first row that call for this one


class FormLayout(NamedTuple):
    """What a form puts first. The rest of the words and options are a tap further off."""

    words: str = ""  # names, separated by spaces
    options: str = ""
    values: Sequence[ValueRow] = ()  # where one number does not state a value
    labels: Mapping[str, str] = {}  # for the choices of its words, options and lines
    for_tiles: str = ""  # the words that mean nothing without a hand's tiles
    for_patterns: str = ""  # and those that only stand in for them


def _plain_flow(rules: Rules) -> "AnyFlow":
    from scorer.rules.flow import PlainFlow  # one hand never waits for it

    return PlainFlow(rules)


class Region(NamedTuple):
    presets: Sequence[Preset]
    rules: type[Rules]
    flow: Callable[[Rules], "AnyFlow"] = _plain_flow
    wording: Wording = Wording()
    teaching: Teaching = Teaching()
    slang: Slang = Slang()
    form: FormLayout = FormLayout()
