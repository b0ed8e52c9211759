"""The top of a game file: how a game is told from any other text, its rules, and its players' names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from scorer.game.events import GAME, HEADER, KEYWORDS, PLAYERS, at, fences_in, parse_line
from scorer.inputs.headings import is_heading
from scorer.model.amounts import Amount
from scorer.model.errors import GameError, HandError
from scorer.model.facts import Facts
from scorer.model.phrases import later
from scorer.model.rows import Numbered
from scorer.notation.characters import check_readable, plain, with_joiners
from scorer.notation.game_lines import first_field, is_event, is_name
from scorer.notation.parser import Written, split_field
from scorer.notation.values import AMOUNT, COUNT, Kind, fold, player_key, stored_name
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import AnyWord, Word
from scorer.regions.registry import DEFAULT, NAMES, rules_named
from scorer.rules.base import conflict, not_both
from scorer.rules.options import PLAYERS as TABLE_SIZE
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts
from scorer.text.language import tr

FORMAT = 1
RESERVED = (*KEYWORDS, "none", "table", "流局", "结束", "結束")
_QUOTES = re.compile("```|~~~|\"{3}\\s*$|'{3}|<pre|<code|<<-?['\"]?[A-Z]")  # a page or a program that holds a game
_TELLING_LINES = 200
_LONGEST_TITLE = 3
_ROSTERS = (PLAYERS.keyword, "player", "players:")  # the last two are slips
_ALSO_IN_TITLES = ("fee", "players")  # `Fee: 5`
_FORMAT = Word("format", "", "", COUNT, FORMAT)


def read_date(text: str, _: object = None) -> str:
    """As 2026-03-01, which sorts as text. The year comes first, since 3/1 is two different days."""
    if not (found := re.fullmatch("([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})[日号號]?", text)):
        raise ValueError(text)
    from datetime import date

    return date(*map(int, found.groups())).isoformat()


A_DATE = Kind("2026-03-01", later("a date, such as {example}"), read_date)
DATE = Word("date", "", "日期 日付", A_DATE, "")
RATE = Word[Amount]("rate", "", "", AMOUNT, 0)  # the money for a point, which its `paid` lines were worked out at
_OWN_WORDS = (_FORMAT, DATE, RATE)  # of the `game` line, beside the rules' options


class Opening(NamedTuple):
    title: list[Numbered]
    game: Numbered
    players: Numbered


def no_game(number: int, text: str = "") -> GameError:
    message = tr("A game file starts with a `game` line and a `players` line, which `scorer game new` writes.")
    return GameError(HandError("missing", message), number, text)


def opening_of(lines: Iterator[Numbered]) -> Opening:
    """Reads as far as the `game` and `players` lines."""
    above: list[Numbered] = []
    for line in lines:
        if above and (first_field(above[-1][1]), first_field(line[1])) == (GAME.keyword, PLAYERS.keyword):
            return Opening(above[:-1], above[-1], line)
        above.append(line)
    at_fault = above[1:] if above and first_field(above[0][1]) == GAME.keyword else above
    raise no_game(*(at_fault[0] if at_fault else (1, "")))


def is_a_game(lines: Sequence[str]) -> bool:
    """Whether these are the lines of a game, though it may have a fault. Nothing else may be shown or changed."""
    fences = fences_in(lines)
    top = list(islice(filter(is_event, lines[fences[0] : fences[1] - 1] if fences else lines), _TELLING_LINES))
    for place, line in enumerate(top):
        if _QUOTES.search(line):
            return False
        roster, below = top[place + 1 : place + 2], top[place + 2 :]
        names = _roster(roster[0]) if roster else []
        is_first = first_field(line) == GAME.keyword
        if not (is_first or names):
            continue
        events = [each for each in below if first_field(each) in KEYWORDS or any(map(player_key(each).count, names))]
        if place > _LONGEST_TITLE and len(events) * 2 < len(below):  # a diary that tells of a game
            continue
        has_a_win = any(first_field(each) in names for each in below)
        if _names_rules(line) and (names or place <= _LONGEST_TITLE):
            return True
        # A bare `game` says little, so what follows must be play: not `Game / Players must pay by Friday / ...`.
        is_played = events or not below or not all(map(is_heading, below)) or plain(line).split()[1:]
        if is_first and roster and first_field(roster[0]) in _ROSTERS and is_played and _is_settled(line, has_a_win):
            return True
    # One that has lost its `game` line
    return bool(top and (names := _roster(top[0])) and any(is_a_try_at_a_win(each, names) for each in top[1:]))


def is_a_try_at_a_win(text: str, players: Iterable[str]) -> bool:
    """A player and a value, whatever else is wrong with it."""
    rest = plain(text).strip().partition(" ")[2]
    is_valued = not is_heading(rest) or re.search(r"\b[0-9]+00\b", rest)
    return player_key(first_field(text)) in map(player_key, players) and bool(is_valued)


def _roster(text: str) -> list[str]:
    if first_field(text) == PLAYERS.keyword:
        with suppress(HandError):
            return list(map(player_key, _names_in(0, text)))
    return []


def _names_rules(text: str) -> bool:
    return bool(re.search(r"(?i)[ ,、](rules|[规規][则則])[:=] ?[\w./]", plain(text).partition("#")[0]))


def _is_settled(text: str, has_a_win: bool) -> bool:
    """Whether a `game` line holds settings, even mistyped ones, as `game night` and `game = Game()` do not."""
    with suppress(GameError):
        words = (word for word, _ in settings_in(0, text).each_word())
        known = _words_of_the_game_line(rules_named(DEFAULT))
        return has_a_win or all(split_field(word)[1] or word.lower() in NAMES or known.knows(word) for word in words)
    return False


def is_a_setting(text: str, rules: RuleSet) -> bool:
    """Of a line above the `game` line, such as `stake:2` or `set stake:2`. `Start: 7pm` is a title."""
    line = plain(text).partition("#")[0].strip()
    if re.search(r"(?i)(rules|[规規][则則]|from)[:=]|^set +[\w-]+[:=]", line):
        return True
    first, _, rest = line.partition(" ")
    is_keyed = re.fullmatch(r"[a-z-]+( [-0-9.,]+|[:=](on|off|[-0-9.,]+))", line)  # `stake 2`, `kirage:on`
    if is_keyed and get_close_matches(split_field(first)[0], rules.options.keys() - _ALSO_IN_TITLES, 1, 0.8):
        return True
    for words in (line, rest) if first.lower() in ("set", GAME.keyword) or re.search("[:=]", rest) else (line,):
        with suppress(HandError):
            written = settings_in(0, f"game {words}")
            if _words_of_the_game_line(rules).words(written.words).options.keys() - _ALSO_IN_TITLES:
                return True
    return False


def read_opening(opening: Opening, load: Callable[[str], RuleSet]) -> tuple[RuleSet, tuple[str, ...], str, Amount]:
    """The rules, the players, the date and any rate."""
    with at(*opening.game):
        rules, sizes, facts = _read_rules(settings_in(*opening.game), load)
    with at(*opening.players):
        names = _read_players(_names_in(*opening.players), rules, sizes)
        is_smaller = TABLE_SIZE in rules.scoring.options and len(names) < rules.scoring.PLAYERS
        rules = rules.variant(TABLE_SIZE.being(len(names))) if is_smaller else rules
        return rules, names, facts[DATE], facts[RATE]


@lru_cache(maxsize=512)
def settings_in(number: int, text: str) -> Written:
    """Of a `game` line, which is the same in all the games of a day."""
    return parse_line(number, text, HEADER).hand


def settings_but(word: AnyWord, line: Numbered) -> list[str]:
    """The other words of a `game` line, in order."""
    written = settings_in(*line)
    fields = sorted([*written.rules, *written.each_word()], key=lambda field: field[1])
    return [text for text, _ in fields if split_field(text)[0].lower() not in (word.name, *word.aliases)]


def _names_in(number: int, text: str) -> tuple[str, ...]:
    """Of a `players` line. A season has few names in many orders, so the grammar is asked about each alone."""
    keyword, *names = text.split(" ")
    if keyword == PLAYERS.keyword and names and plain(text) == text and all(map(is_name, names)):
        check_readable(text)
        return tuple(names)
    fields = parse_line(number, text, HEADER).arguments
    return tuple(with_joiners(text, start, len(name)) for name, start in fields)


def _read_rules(written: Written, load: Callable[[str], RuleSet]) -> tuple[RuleSet, range, Facts]:
    for word, _ in written.each_word():
        key, value = split_field(word)
        if key.lower() == "format" and value != str(FORMAT):
            raise conflict(tr("This version of scorer reads only format 1. Upgrade it to read this file."))
    names = [split_field(field)[1] for field, _ in written.rules] or [DEFAULT]
    if len(set(names)) > 1:
        raise not_both(written.rules[0][0], written.rules[1][0])
    rules = load(names[0])
    words = _words_of_the_game_line(rules).words(written.words)
    facts = agreed_facts(words)
    for said in words:
        if said.word.role != "option" and said.word not in _OWN_WORDS:
            raise conflict(tr("The `game` line takes only the rules and their options, not `{word}`.", word=said.text))
    rules = rules.variant(words.options)
    return rules, rules.table_sizes[-1:] if TABLE_SIZE.word in facts else rules.table_sizes, facts


@lru_cache(maxsize=32)
def _words_of_the_game_line(rules: RuleSet) -> Vocabulary:
    return rules.vocabulary_with([*_OWN_WORDS])


def checked_name(name: str) -> str:
    if not is_name(stored := stored_name(name)):
        raise HandError("syntax", tr("`{name}` cannot be a name: it may hold none of , : = @ # + [ ] ( )", name=name))
    return stored


def check_name(name: str) -> None:
    if player_key(name) in RESERVED:
        raise conflict(tr("`{name}` has a meaning of its own in a game file. Choose another name.", name=name))
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
        raise HandError("syntax", tr("A name may not hold control characters."))


def namesakes(names: Sequence[str], key: Callable[[str], str] = player_key) -> HandError | None:
    keys = list(map(key, names))
    message = later("Two players are called {name}. Names must differ in more than their case.")
    return next((conflict(tr(message, name=name)) for name in names if keys.count(key(name)) > 1), None)


def _read_players(names: tuple[str, ...], rules: RuleSet, sizes: range) -> tuple[str, ...]:
    for name in names:
        check_name(name)
    if fault := namesakes(names, lambda name: plain(name).casefold()):
        raise fault
    if len(names) not in sizes:
        message = tr(
            "{rules} is for {wanted} players. Name that many, not {count}.",
            rules=rules,
            wanted=rules.table_size_text if len(sizes) > 1 else sizes[0],
            count=len(names),
        )
        raise conflict(message)
    return names


def _bare(name: str) -> str:
    """Without case, accents, punctuation or the difference between the two Chinese scripts."""
    return "".join(each for each in unicodedata.normalize("NFKD", fold(name)) if each.isalnum()) or name


def _variants(name: str) -> set[str]:
    """Two names share one if a character was added, dropped, changed or moved."""
    bare = _bare(name)
    shortest = 3 if bare.isascii() else 2  # of which one character may be lost and still leave a likeness
    return {bare, *(bare[:at] + bare[at + 1 :] for at in range(len(bare)) if len(bare) >= shortest)}


def likely_slips(names: Iterable[str]) -> dict[str, list[str]]:
    """For each name that has any, those that may be it, mistyped. They are pointed out, and never merged."""
    sharing: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        for variant in _variants(name):
            sharing[variant].append(name)
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for group in sharing.values():
        for name in group if len(group) > 1 else ():
            alike[name].update(group)
    return {name: sorted(others - {name}) for name, others in alike.items()}
