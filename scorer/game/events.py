"""The lines of a game file, each with its kind and its place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scorer.inputs.files.reading import LINE_END
from scorer.model.errors import GameError, HandError
from scorer.model.phrases import later
from scorer.model.rows import Numbered
from scorer.notation.characters import check_length, check_readable, plain
from scorer.notation.game_lines import first_field, is_event, is_name, parse_game_line, starts_with_a_kong
from scorer.notation.parser import Field, Written
from scorer.notation.values import fold, player_key
from scorer.rules.flow import AnyFlow
from scorer.rules.lines import KONG_FORMS, LineKind, MeldForm
from scorer.scoring.reader import placed_in
from scorer.text.language import tr

MAX_LINES = 10_000
_QUOTED = 80  # characters of a line that is too long
_FENCE = re.compile(r"\s*(```+|~~~+) ?[\w-]*\s*")

# fmt: off
GAME = LineKind("game", "settings", "",
                later("The `game` line takes the rules and their options, as in `game rules:tenhou length:east`."))
PLAYERS = LineKind("players", "roster", "",
                   later("The `players` line takes names, with none of these in them: , : = @ # + [ ] ( )"))
# fmt: on
WIN = LineKind("win", "win")
ALSO = LineKind("also", "named_hand", aliases="同和 同胡")  # another winner on the same discard
# Among the keywords, these stand for the lines that have none. No field holds a space, so none can be taken for them.
BY_A_PLAYER, BY_A_KONG = "a player", "a kong"
# No player has these names, under any rules. A keyword that a flow adds gives way to a player who has it as a name.
KEYWORDS = ("game", "players", "also", "draw", "abort", "nagashi", "chombo", "adjust", "end")
_BARE_KONG = re.compile(r"(?<![^ ,、])([^ ,、:]+): *([^ ,、:+@]+)(?:\+([1-9][0-9]?))?(?:@ *([^ ,、:]+))?(?![^ ,、])")


class BareKong(NamedTuple):
    """One without its tiles: `A:kan@B`, or `A:egg+2`."""

    owner: Field
    form: MeldForm
    more: int
    feeder: Field | None


@lru_cache(maxsize=16)
def _by_call(forms: tuple[MeldForm, ...]) -> dict[str, MeldForm]:
    return {fold(call): form for form in (*KONG_FORMS, *forms) for call in (form.call, *form.aliases.split())}


@lru_cache(maxsize=16)
def _kinds_of(flow: AnyFlow | None) -> dict[str, LineKind]:
    """By keyword. One of other rules is read as a win, whose check then says that these rules lack it."""
    if flow is None:  # at the top of a file, before the rules are known
        return {GAME.keyword: GAME, PLAYERS.keyword: PLAYERS}
    own = {word: kind for kind in (GAME, PLAYERS, ALSO, *flow.lines) for word in (kind.keyword, *kind.aliases.split())}
    kinds = dict.fromkeys(KEYWORDS, WIN) | own | {BY_A_PLAYER: flow.PLAYER_LINE or WIN}
    return kinds | {BY_A_KONG: flow.KONG_LINE} if flow.KONG_LINE else kinds


class Keywords(dict[str, LineKind]):
    """The kinds of line at one table, by keyword. `names` are its players'."""

    def __init__(self, flow: AnyFlow | None, names: Sequence[str]) -> None:
        super().__init__(kinds := _kinds_of(flow))
        self._names = keys = {player_key(name) for name in names}
        for taken in keys & kinds.keys():
            del self[taken]
        self._forms = _by_call(kinds[BY_A_KONG].forms if BY_A_KONG in kinds else ())
        # Where Ann and Lee both play, `Ann Lee` is the two of them.
        spaced = [
            plain(name) for name in names if "_" in name.strip("_") and not keys >= {*player_key(name).split("_")}
        ]
        either = "|".join(re.escape(name).replace("_", "[ _]") for name in sorted(spaced, key=len, reverse=True))
        self._spaced = re.compile(f"(?i)(?<![^ ,、:=@])(?:{either})(?![a-z0-9_])") if spaced else None

    def joined(self, line: str) -> str:
        """With _ for the spaces in each name, which moves no column."""
        return self._spaced.sub(lambda name: name[0].replace(" ", "_"), line) if self._spaced else line

    def without_bare_kongs(self, line: str) -> tuple[str, list[BareKong]]:
        """Spaces take their place. In `from:Kan` the name wins."""
        kongs = []
        for found in _BARE_KONG.finditer(line.partition("#")[0]):
            owner, call, more, feeder = found.groups()
            if not (form := self._forms.get(fold(call))):
                continue
            is_owned = player_key(owner) in self._names or not line[: found.start()].strip()
            if is_owned and (more or feeder or player_key(call) not in self._names):
                fed = (feeder, found.start(4)) if feeder else None
                kongs.append(BareKong((owner, found.start()), form, int(more or 0), fed))
                line = line[: found.start()] + " " * len(found[0]) + line[found.end() :]
        return line, kongs


HEADER = Keywords(None, ())


class Line(NamedTuple):
    number: int
    text: str
    kind: LineKind
    arguments: list[Field]  # the players, the choice or the amounts
    hand: Written
    bare: Sequence[BareKong] = ()


class at:
    """Lays a refusal at this line's door. A class is quicker to enter than a generator."""

    def __init__(self, number: int, text: str) -> None:
        self._number, self._text = number, text

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, fault: BaseException | None, _trace: object) -> None:
        if isinstance(fault, HandError) and not isinstance(fault, GameError):
            raise GameError(placed_in(self._text, fault), self._number, self._text) from None


def parse_line(number: int, text: str, kinds: Keywords) -> Line:
    """A first field that is no keyword is the name of a winner, or starts a kong."""
    whole = kinds.joined(plain(text))
    named = kinds.get(first := first_field(whole))
    may_have_kongs = not named or named.shape in ("win", "named_hand", "kongs")
    line, bare = kinds.without_bare_kongs(whole) if may_have_kongs else (whole, [])
    is_a_kong = not named and ":" in first and (starts_with_a_kong(line) or first_field(line) != first)
    kind = named or kinds.get(BY_A_KONG if is_a_kong else BY_A_PLAYER, WIN)
    with at(number, text):
        check_readable(whole)
        if is_a_kong and BY_A_KONG not in kinds:
            raise HandError("conflict", tr("Kongs are not paid under these rules."))
        try:
            fields, hand = parse_game_line(line, kind.shape)
        except HandError as fault:
            raise _with_advice(line, likely_meant(line, kind, kinds), fault) from None
    return Line(number, text, kind, fields if kind is WIN or not named else fields[1:], hand, bare)


def likely_meant(line: str, kind: LineKind, kinds: Mapping[str, LineKind]) -> LineKind:
    """`NAME 暗杠 2万` is a try at a kong, not at a win."""
    kong, second = kinds.get(BY_A_KONG), "".join(line.lower().split()[1:2])
    return kong if kong and kind is WIN and second.endswith((kong.keyword, *kong.aliases.split())) else kind


def _with_advice(line: str, kind: LineKind, fault: HandError) -> HandError:
    if kind.advice:  # the hand parser's is about tiles, which this line does not hold
        return HandError(fault.code, tr(kind.advice), fault.column)
    if not is_name(first := first_field(line)):
        message = tr("A line starts with the winner's name and a space, or with a keyword such as `draw`.")
        return HandError(fault.code, message, line.lower().find(first) + 1)
    if fault.column and re.match("[:=] *(#|$)", line[fault.column - 1 :]):
        return HandError(fault.code, tr("Something must follow the colon, as in `from:NAME`."), fault.column)
    return fault


def fences_in(lines: Sequence[str]) -> list[int]:
    """The numbers of the two lines that fence a game in Markdown. With more than headings outside, it is a guide."""
    fences = [number for number, line in enumerate(lines, 1) if _FENCE.fullmatch(line)]
    return fences if len(fences) == 2 and not any(map(is_event, [*lines[: fences[0] - 1], *lines[fences[1] :]])) else []


def numbered_lines(text: str) -> Iterator[Numbered]:
    """All but blank lines, comments and a fence."""
    lines = LINE_END.split(text, MAX_LINES + 1)
    if len(lines) - (not lines[-1]) > MAX_LINES:
        raise too_many_lines()
    fences = fences_in(lines)
    for number, line in enumerate(lines, 1):
        if len(line) > _QUOTED:
            with at(number, line[:_QUOTED]):
                check_length(line)
        if is_event(line) and number not in fences:
            yield number, line


def too_many_lines() -> GameError:
    message = tr("A game file may have at most {limit:,} lines. Start another file.", limit=MAX_LINES)
    return GameError(HandError("too-large", message), MAX_LINES + 1, "")
