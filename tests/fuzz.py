"""Mutate good lines at random. Whatever comes of it must give a result or a refusal.

For a long run: python -m tests.fuzz SECONDS
"""

import json
import sys
import time
from itertools import islice
from random import Random

from scorer.api.games import stop_of
from scorer.game.replay import replay
from scorer.game.sheet import sheet_of
from scorer.inputs.entries import line_entries
from scorer.model.errors import GameError, HandError
from scorer.model.results import to_json
from scorer.notation.writer import write
from scorer.regions.registry import all_rules, rules_named
from scorer.report import breakdown, game, score_sheet
from scorer.report.terminal import for_markdown_page, for_terminal
from scorer.scoring.evaluate import attempt
from scorer.scoring.outcomes import outcome_of
from scorer.scoring.reader import Reader
from scorer.study.marking import mark
from scorer.study.problems import problems
from scorer.text.language import LANGUAGES, speaking

CHARACTERS = "0123456789mpszf+[]()@:=,#\"' ->、ESWN一五万筒东中白板春🀄️０ｍ（【\u200b\u3000\t\x1b\0\ufffd\udc80ſİ²"
VALUES = ["0", "1", "2", "4", "5", "13", "99", "999999999", "0.5", "-1", "on", "off", "none", "E", "S", "W,N", "3,3"]
VALUES += ["1m", "5m", "0p", "7z", "1f", "1s", "19m7z", "1,2,3,4", "plain", "concealed", "A", "B", "C,D"]
FIELDS = ["(1111z)", "[555z@W]", "[999s+9s]", "[789p]", "N:(2222z)", "E:[4444z@S]", "egg:567z", "B:(3333z)", "+5m"]
FIELDS += [
    "3han",
    "40fu",
    "8fan",
    "2yakuman",
    "1f",
    "5z",
    "=>",
    "1300/2600",
    "4000all",
    "5,200",
    "invalid",
    "set",
    "1.",
]
FIELDS += ["chankan:concealed", "undeclared", "self-draw-only:on", "passed", "minimum:99", "discards:147m258p369s"]
EVENTS = ["draw", "draw tenpai:A", "abort four-kongs", "nagashi B", "chombo C", "adjust A:-5 B:+5", "end"]


class Fuzzer:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.hands = {
            rules.name: [write(problem.hand) for problem in islice(problems(rules, seed), 40)]
            for rules in all_rules()
            if rules.scoring.SCORES_HANDS
        }

    def field(self, rules):
        rng = self.rng
        word = rng.choice([*rules.vocabulary.spellings(), "riichi:", "tenpai:"])
        named = "as:" + ",".join(pattern.id for pattern in rng.sample(rules.scoring.PATTERNS, rng.randint(1, 2)))
        return rng.choice([word + rng.choice(VALUES) * word.endswith(":")] * 4 + [rng.choice(FIELDS), named])

    def mutated(self, line, rules):
        rng = self.rng
        for _ in range(rng.choice([0, 1, 1, 1, 2, 3, 8])):
            fields, at, roll = line.split(" "), rng.randint(0, len(line)), rng.random()
            if roll < 0.45:
                line += " " + self.field(rules)
            elif roll < 0.6:
                line = " ".join(each for each in fields if rng.random() < 0.8)
            elif roll < 0.7:
                line = " ".join([self.field(rules), *(each for each in fields[1:] if not each.startswith("+"))])
            elif roll < 0.99:
                line = line[:at] + rng.choice(["", *CHARACTERS]) + line[at + rng.randint(0, 1) :]
            else:
                line = line[:at] + line[at : at + rng.randint(1, 5)] * rng.choice([10, 800, 4000]) + line[at:]
        return line

    def hand(self, rules):
        return self.mutated(self.rng.choice(self.hands[rules.name]), rules)

    def game(self, rules):
        rng, players = self.rng, "ABCD"[: rules.scoring.PLAYERS]
        lines = [f"game rules:{rules.name}", "players " + " ".join(players)]
        for _ in range(rng.randint(1, 6)):
            winner, loser = rng.sample(players, 2)
            stated = rng.choice(rules.flow.EXAMPLES)[0].format(winner, loser, rng.choice(players))
            tiles = rng.choice(self.hands[rules.name]).partition(" seat:")[0].replace("from:", f"from:{loser} #")
            lines.append(rng.choice([stated] * 6 + [f"{winner} {tiles}", rng.choice(EVENTS)]))
        at = rng.randrange(len(lines))
        return "\n".join([*lines[:at], self.mutated(lines[at], rules), *lines[at + 1 :]])

    def inputs(self):
        while True:
            rules = rules_named(self.rng.choice(list(self.hands)))
            yield (
                (try_game, rules, self.game(rules)) if self.rng.random() < 0.3 else (try_hand, rules, self.hand(rules))
            )


def try_hand(rules, text):
    """Returns what became of the line."""
    for entry in line_entries(Reader(rules), [(1, text)]):
        if entry.content is None:
            return "heading"
        outcome = entry.content if isinstance(entry.content, HandError) else attempt(*entry.content)
        json.loads((shown := outcome_of(outcome, text, 1, entry.label)).to_json())
        refused = isinstance(outcome, HandError)
        blocks = breakdown.refusal(shown) if refused else breakdown.breakdown(shown)
        for_markdown_page(blocks)
        if entry.answer:
            for_terminal(blocks)
            mark(entry.content[0], outcome, entry.answer)
        return outcome.code if refused else "scored"
    return "blank"


def try_game(_, text):
    try:
        played = replay(text)
    except GameError as error:
        for_terminal(game.refused(stop_of("file", error)))
        return "game refused"
    sheet = sheet_of(played)
    to_json(sheet.to_dict())
    last = [block for row in sheet.book.happenings[-1:] for block in game.in_full(row)]
    for_markdown_page(score_sheet.whole("file", sheet) + last)
    return "game replayed"


def main(seconds, seed):
    fuzzer, count, slowest, end = Fuzzer(seed), 0, (0, ""), time.monotonic() + seconds
    for attempt_it, rules, text in fuzzer.inputs():
        start = time.process_time()
        try:
            with speaking(LANGUAGES[count % len(LANGUAGES)]):
                attempt_it(rules, text)
        except Exception:
            print(f"failed under {rules.name}: {text!r}")
            raise
        count, slowest = count + 1, max(slowest, (time.process_time() - start, f"{rules.name}: {text[:200]!r}"))
        if time.monotonic() > end:
            break
    print(f"{count:,} inputs, no failure; the slowest took {slowest[0]:.2f} s, under {slowest[1]}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
