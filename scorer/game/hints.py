"""What may be written next in a game: for help, and for completing a line."""

from collections.abc import Iterable

from scorer.game.table import Game
from scorer.model.phrases import later
from scorer.notation.characters import plain
from scorer.rules.lines import DEAL, FINAL, RESUME


class Synonym(str):
    """A choice that is offered only once it has been begun, to keep the full list short."""


def examples(game: Game) -> list[tuple[str, str]]:
    """Lines that the rules allow, each with what it means. {0}, {1} and {2} are players."""
    own = [example for example in game.flow.EXAMPLES if game.flow.allows(example[0].split()[0])]
    substitute = [("replace {1} NAME", later("a substitute takes a seat"))] * (game.flow.length() is None)
    return [
        *own,
        ("adjust {0}:-10 {1}:+10", later("a correction")),
        ("penalty {0}:10", later("points off the result, paid to nobody")),
        *substitute,
        ("resume round:E2", later("join a game under way; scores may follow")),
        ("final {0}:… {1}:…", later("end with these scores")),
        ("end", later("stop here, and show the results")),
    ]


def naming_words(game: Game) -> list[str]:
    words = (word for word in (*game.rules.words, *game.flow.WORDS) if word not in game.flow.SUPPLIED)
    return [f"{word.name}:" for word in words if word.kind and word.kind.names_players]


def completions(game: Game, before: str) -> Iterable[str]:
    """`before` is the line up to the word, or the item of a list, that is being typed."""
    *fields, begun = plain(before).lower().replace("=", ":").lstrip().split(" ")
    key = begun.partition(":")[0]
    if not fields and not begun:
        keywords = [line.split()[0] for line, _ in examples(game) if not line.startswith("{")]
        aliases = (alias for kind in game.flow.lines if kind.keyword in keywords for alias in kind.aliases.split())
        return [*game.players, *dict.fromkeys(keywords), *map(Synonym, aliases)]
    kind = game.kinds.get(fields[0]) if fields else None
    if kind and len(fields) == 1 and kind.shape in ("named_hand", "one_name", "names", "swap"):
        return kind.choices or game.players
    if begun.endswith("@") or game.fields.takes_names(key):
        return game.players
    if key == "as":
        return [name for pattern in game.rules.patterns.values() for name in (pattern.id, pattern.names[1])]
    if kind and kind.shape in ("amounts", "kongs", "tally"):
        counted = {RESUME: (DEAL, *game.flow.COUNTED), FINAL: game.flow.AT_STAKE}.get(kind, ())
        return [f"{name}:" for name in (*game.players, *(word.name for word in counted))]
    words = ((each, game.fields.words.word_of(each)) for each in ([] if begun else game.fields.words.spellings()))
    offered = (
        (each, word) for each, word in words if word and word not in game.flow.SUPPLIED and word.role != "option"
    )
    return [each if each.rstrip(":") == word.name else Synonym(each) for each, word in offered]
