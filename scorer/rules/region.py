"""A game as its module declares it: a part for each kind of caller."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from scorer.model.amounts import Amount, shown
from scorer.model.phrases import Names, later
from scorer.rules.base import Rules, Value
from scorer.rules.options import Source
from scorer.rules.teaching import Teaching
from scorer.text.language import tr, tr_n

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
