"""What each thing typed at the game's prompt does."""

import re
from contextlib import suppress
from functools import partial

from scorer.game import hints
from scorer.game.comeback import needs
from scorer.game.open_game import GameFile, LineRefused
from scorer.game.sheet import game_of
from scorer.game.starting import next_game
from scorer.game.table import Game
from scorer.model.errors import FileError, GameChanged, GameError
from scorer.model.phrases import later
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event
from scorer.notation.values import fold, player_key
from scorer.report import comeback as climbing
from scorer.report import game as telling
from scorer.report import score_sheet
from scorer.report.breakdown import read_as
from scorer.report.document import Block, Table, Text
from scorer.report.problems import example_line
from scorer.text.language import is_chinese, listed, local_name, tr

# Each command's other spellings, the first being Chinese, and what it does
COMMANDS = {
    "undo": ("撤销 撤回 取消 取り消し 戻す", later("take back the last line; with a number, that many")),
    "redo": ("重做 恢复 やり直し 再実行", later("put back what was last taken back")),
    "edit": ("修改 编辑 改 編集 修正", later("with a line's number, change that line")),
    "show": ("记分 表示", later("print the score sheet")),
    "needs": ("条件 逆转 逆转条件 逆転 逆転条件", later("what each player needs to climb")),
    "why": ("明细 詳細 details", later("show the full working of the last line")),
    "next": ("下一场 再来一场 次 次の対局 次戦", later("start the next game, in a new file")),
    "help": ("帮助 ヘルプ ?", later("print this help")),
    "quit": ("退出 終了 exit q", later("leave; everything is already saved")),
}
_COMMAND_OF = {fold(each): name for name, (others, _) in COMMANDS.items() for each in (name, *others.split())}
_NUMBERED = re.compile(r"([^0-9 ]+?) ?第?([0-9]{1,5})行?(?: +(.*))?")
_FEW_PATTERNS = 30  # more would push the examples off the screen


class Scorekeeper:
    def __init__(self, file: GameFile) -> None:
        self.file = file
        self._taken_back: list[list[str]] = []
        self._editing: tuple[int, str] | None = None  # the line that was offered for editing, and what it said

    def _parsed(self, line: str) -> tuple[str | None, int | None, str]:
        """The command, its number and the rest."""
        text = plain(line)
        if (found := _NUMBERED.fullmatch(text)) and not self._is_a_player(found[1]):  # who may be called Edit
            name, rest = _COMMAND_OF.get(fold(found[1])), line[found.start(3) :] if found[3] else ""
            if name == "edit" or (name == "undo" and not rest and int(found[2])):
                return name, int(found[2]), rest
        return _COMMAND_OF.get(fold(text.strip())), None, ""

    def _is_a_player(self, name: str) -> bool:
        with suppress(GameError, FileError):
            return fold(name) in _COMMAND_OF and player_key(name) in map(player_key, self.file.sheet().players)
        return False

    def command_of(self, line: str) -> str | None:
        return self._parsed(line)[0]

    def do(self, line: str) -> tuple[list[Block], str]:
        """What to show, and what to leave at the prompt."""
        command, number, rest = self._parsed(line)
        if command == "edit":
            return self._edit(number, rest)
        if command == "undo":
            self._taken_back.append(self.file.take_back(number or 1))
            return [*telling.taken_back(*self._taken_back[-1]), Text([tr("`redo` puts it back.")], "quiet")], ""
        if command:
            return {"redo": self._redo, "next": self._next}.get(command, partial(self._look, command))(), ""
        return self._add(line) if is_event(line) else [], ""

    def _add(self, line: str) -> list[Block]:
        sheet = self.file.add(line)
        game = game_of(sheet)
        return [
            *read_as(sheet.read_as),
            *telling.in_brief(game, game.history[-1], sheet.read_as),
            *(score_sheet.standings(game) if game.state.finished else []),
        ]

    def _look(self, command: str) -> list[Block]:
        game = self.file.game()
        if command == "show":
            return score_sheet.sheet(self.file.path, game)
        if command == "needs":
            return climbing.blocks(game, needs(game))[2:]
        if command == "why":
            return telling.last_line(game) if game.history else []
        return _help(game)

    def _edit(self, number: int | None, line: str) -> tuple[list[Block], str]:
        lines, version = self.file.lines()
        if number is None or not 0 < number <= len(lines):
            return [Text([tr("Give the line's number, as in `edit 5`. `show` has the numbers.")], "bad")], ""
        if not line:
            self._editing = number, lines[number - 1]
            advice = tr("Change the line and press Enter. `edit {number} -` removes it.", number=number)
            return [Text([advice], "quiet")], f"edit {number} {lines[number - 1]}"
        editing, self._editing = self._editing, None
        if editing and editing[0] == number and editing[1] != lines[number - 1]:
            raise GameChanged(
                tr("{path} has changed, so nothing was saved. Read its sheet again.", path=self.file.path)
            )
        sheet, old = self.file.swap(number, line, version)
        return score_sheet.edited(self.file.path, sheet, number, old), ""

    def _redo(self) -> list[Block]:
        if not self._taken_back:
            return [Text([tr("Nothing has been taken back.")], "bad")]
        try:
            self.file.put_back(self._taken_back[-1])
        except LineRefused as refusal:
            message = later("Nothing was put back, since `{line}` would then fail: {why}")
            return [Text([tr(message, line=refusal.text, why=refusal.message)], "bad")]
        return [Text([tr("Put back: {line}", line=line) for line in self._taken_back.pop()])]

    def _next(self) -> list[Block]:
        last = self.file
        notes = [telling.not_over(last.path)] * (not last.sheet().finished)
        path, sheet = next_game(last)
        self.file, self._taken_back = GameFile(path), []
        return [Text(notes, "quiet"), telling.title(path, game_of(sheet))]


def _help(game: Game) -> list[Block]:
    rules = game.rules
    patterns = [f"{each.id} {each.names[1]}" for each in rules.patterns.values()]
    lines = [
        *hints.examples(game),
        *(
            (local_name((name, others.split()[0])) if is_chinese() else name, help)
            for name, (others, help) in COMMANDS.items()
        ),
    ]
    rows = [[example_line(rules, line).format(*game.players), tr(help)] for line, help in lines]
    return [
        Table([tr("Type"), tr("Meaning")], rows),
        Text(
            [
                tr(
                    "Or say it in your own words, as in `{example}`.",
                    example=tr("{loser} deals in to {winner}, …", loser=game.players[1], winner=game.players[0]),
                ),
                tr("Tiles may stand in place of a value. `scorer rules {rules}` lists the words.", rules=rules.name)
                * rules.scoring.SCORES_HANDS,
                tr("Words that name players: {words}", words=listed(hints.naming_words(game))),
                tr("Patterns for `as:`: {names}", names=listed(patterns)) if 0 < len(patterns) <= _FEW_PATTERNS else "",
            ]
        ),
    ]
