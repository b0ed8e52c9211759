"""Rename a player wherever a game's lines mean that player, and nowhere else: `Dora`, but not `dora:1`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from scorer.game.events import PLAYERS, Line, parse_line
from scorer.game.header import NumberedLine, check_name
from scorer.game.table import Game
from scorer.model.errors import HandError
from scorer.notation.characters import column_in, plain
from scorer.notation.game_lines import is_name
from scorer.notation.parser import terminal
from scorer.notation.values import fold, player_key, stored_name
from scorer.notation.vocabulary import DEALS_IN, nearest
from scorer.rules.base import conflict
from scorer.rules.lines import REPLACE
from scorer.text.display import shown_name
from scorer.text.language import listed, sentences, tr


class NoSuchPlayer(HandError):
    pass


def checked_name(name: str) -> str:
    if not is_name(stored := stored_name(name)):
        raise HandError("syntax", tr("`{name}` cannot be a name: it may hold none of , : = @ # + [ ] ( )", name=name))
    return stored


def renamed(game: Game, roster: NumberedLine, old: str, new: str) -> dict[int, list[str]]:
    """The lines that change, by their numbers. `game` was replayed from notation alone."""
    lines = [parse_line(*roster, {PLAYERS.keyword: PLAYERS}), *(line for each in game.history for line in each.lines)]
    guests = (line.arguments[1][0] for line in lines if line.kind is REPLACE)  # a lent seat has no score of its own
    names = {player_key(name): name for name in (*guests, *game.players)}
    key, new = player_key(stored_name(old)), checked_name(new)
    if key not in names:
        message = tr(
            "`{name}` is not one of the players: {names}.", name=old, names=listed(map(shown_name, game.players))
        )
        raise NoSuchPlayer("unknown-word", sentences(message, nearest(old, game.players)))
    if player_key(new) in names.keys() - {key}:
        raise conflict(tr("{name} is the name of another player in this game.", name=shown_name(new)))
    check_name(new)
    forms = (re.escape(unicodedata.normalize(form, plain(names[key]))) for form in ("NFC", "NFD"))
    spelling = re.compile(f"(?<![^ ,、:=@\\])])(?:{'|'.join(forms)})", re.IGNORECASE)
    changes = defaultdict(list)
    for line in lines:
        text = line.text
        for start, end in reversed(list(_mentions(game, line, spelling))):
            text = text[: column_in(line.text, start + 1) - 1] + new + text[column_in(line.text, end + 1) - 1 :]
        if text != line.text:
            changes[line.number].append(text)
    return changes


def _mentions(game: Game, line: Line, spelling: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    body = game.kinds.joined(plain(line.text)).partition("#")[0]
    words = {at: word for word, start in line.hand.each_word() for at in range(start, start + len(word))}
    arguments = [] if line.kind.choices else [start for _, start in line.arguments]
    arguments += [field[1] for kong in line.bare for field in (kong.owner, kong.feeder) if field]
    for found in spelling.finditer(body):
        start, before, after = found.start(), body[: found.start()], body[found.end() :]
        if start in words and fold(re.split("[ ,、]", after.lstrip(" ,、"))[0]) in DEALS_IN:
            yield found.span()  # Cho 点炮
        elif is_name(after[:1]):
            continue  # only the start of a longer name
        elif start in words:
            key = re.split("[:=]", words[start])[0]
            if words.get(start - 1) == words[start] and game.fields.takes_names(key):
                yield found.span()
        elif start in arguments or before.rstrip().endswith("@") or terminal("OWNER").match(body, start):
            yield found.span()
