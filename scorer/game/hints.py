"""What may be written next in a game: for help, and for completing a line."""

import re
from collections.abc import Iterable, Sequence

from scorer.game.events import ALSO
from scorer.game.table import Game
from scorer.model.phrases import later
from scorer.model.sheet import Synonym
from scorer.notation.characters import plain
from scorer.notation.parser import few_tiles
from scorer.notation.values import player_key
from scorer.notation.words import local_spelling
from scorer.rules.lines import DEAL, FINAL, RESUME
from scorer.rules.ruleset import RuleSet
from scorer.text.display import draw
from scorer.text.language import is_chinese, language, listed, local_name, tr

_FEW_PATTERNS = 30  # more would push the examples off the screen


def examples(game: Game) -> list[tuple[str, str]]:
    """Lines that the rules allow, each with what it means. {0}, {1} and {2} are players."""
    lines = [example for example in game.flow.EXAMPLES if game.flow.allows(example[0].split()[0])]
    is_replayed = game.flow.false_win_line.is_a_hand
    meaning = later("a foul: the hand is replayed") if is_replayed else later("a false win: the hand goes on")
    lines.append(("chombo {0}" if game.rules.scoring.SCORES_HANDS else "chombo {0} chombo:8", meaning))
    lines.append(("adjust {0}:-10 {1}:+10", later("a correction")))
    lines.append(("penalty {0}:10", later("points off the result, paid to nobody")))
    newcomer = later("someone plays for a player") if game.flow.length() else later("a substitute takes a seat")
    return [
        *lines,
        ("replace {1} NAME", newcomer),
        ("paid {0} {1} 20", later("money handed over; `table` is the pot")),
        ("fee {0}:5", later("money owed to the pot")),
        ("net {0}:… {1}:…", later("a game of which only the results are known")),
        ("resume round:E2", later("join a game under way; scores may follow")),
        ("final {0}:… {1}:…", later("end with these scores")),
        ("end", later("stop here, and show the results")),
    ]


def example_line(rules: RuleSet, line: str) -> str:
    """A line of a game's help. Its players are still fields, so only keys, flags and patterns change."""
    if language.get() == "en":
        return line
    words = (*rules.flow.WORDS, *reversed(rules.words))
    names = {(word.name, bool(word.kind)): local_spelling(word) for word in reversed(words)}
    names |= {(unit, True): name for unit, name in rules.wording.japanese.items() if not is_chinese()}
    if is_chinese():
        names |= {(id, False): local_name(each.names) for id, each in rules.patterns.items() if f"as:{id}" in line}
    keywords = [(kind.keyword, kind.aliases.split()[0]) for kind in (ALSO, *rules.flow.lines) if kind.aliases]
    forms = (form for kind in rules.flow.lines for form in kind.forms)
    keywords += [(form.call, form.aliases.split()[0]) for form in forms]
    names |= {(en, False): local_name((en, zh)) for en, zh in [("plain", "无"), *keywords]}
    line = re.sub(r"\b[1-9]+[mps]\b", lambda found: draw(few_tiles(found[0])), line)
    return re.sub(r"[a-z][a-z-]+", lambda found: names.get((found[0], _takes_value(line, found)), found[0]), line)


def _takes_value(line: str, word: re.Match[str]) -> bool:
    return line[word.end() :].startswith(":") or line[: word.start()][-1:].isdigit()


def speech_example(players: Sequence[str]) -> str:
    return tr("{loser} deals in to {winner}, …", loser=players[1], winner=players[0])


def help_on(game: Game) -> tuple[list[list[str]], list[str]]:
    """Lines that this game takes, each beside its meaning; and advice on the rest."""
    rules = game.rules
    rows = [[example_line(rules, line).format(*game.players), tr(meaning)] for line, meaning in examples(game)]
    lines = [tr("Or say it in your own words, as in `{example}`.", example=speech_example(game.players))]
    if rules.scoring.SCORES_HANDS:
        lines.append(tr("Tiles may stand in place of a value. `scorer rules {rules}` lists the words.", rules=rules))
    words = (word for word in (*rules.words, *game.flow.WORDS) if word not in game.flow.SUPPLIED)
    naming = listed(f"{word}:" for word in words if word.kind and word.kind.names_players)
    lines.append(tr("Words that name players: {words}", words=naming))
    if 0 < len(rules.patterns) <= _FEW_PATTERNS:
        patterns = listed(
            format(each) if is_chinese() else f"{each.id} {each.names[1]}" for each in rules.patterns.values()
        )
        lines.append(tr("Patterns for `as:`: {names}", names=patterns))
    return rows, lines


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
    if kind and kind.shape == "handover":
        return {1: game.players, 2: (*game.players, "table")}.get(len(fields), ())
    if begun.endswith("@") or game.fields.takes_names(key):
        return game.players
    is_after_a_name, kongs = ":" in begun and key in map(player_key, game.players), game.flow.KONG_LINE
    if is_after_a_name and kongs and kind in (None, kongs):
        spelt = [(form.call, *form.aliases.split()) for form in kongs.forms]
        return [*(call for call, *_ in spelt), *(Synonym(alias) for _, *aliases in spelt for alias in aliases)]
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
