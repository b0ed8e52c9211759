"""The prompt that stays open on the table, and what each thing typed at it does."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from scorer.api import games
from scorer.api.games import LINE_END, NAMES, LineRefused, OpenGame, fold, is_event, plain, player_key
from scorer.cli.flags import Settings
from scorer.cli.output import already_saved, note, show, write
from scorer.cli.prompt import Prompt
from scorer.model.errors import FileError, GameChanged, GameError, SettingError
from scorer.model.phrases import later
from scorer.report import game as telling
from scorer.report import score_sheet
from scorer.report.breakdown import read_as
from scorer.report.document import Block, Table, Text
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


class Scorekeeper:
    """Phones may change the game too, so it tells what they did, and changes only a version that it has told of."""

    def __init__(self, file: OpenGame) -> None:
        self._editing: tuple[int, str] | None = None  # the line that was offered for editing, and what it said
        self._open(file)

    def _open(self, file: OpenGame) -> None:
        self.file = file
        self._taken_back: list[list[str]] = []
        self._version, self._lines = "", Counter[str]()
        self._news()

    def _news(self) -> list[str]:
        """The lines that have come and gone since it last looked."""
        try:
            now = self.file.snapshot()
        except (GameError, FileError):
            return []
        old, new = self._lines, Counter(filter(is_event, now.lines))
        self._version, self._lines = now.version, new
        return [
            *(tr("Taken out elsewhere: {line}", line=line) for line in (old - new).elements()),
            *(tr("Added elsewhere: {line}", line=line) for line in (new - old).elements()),
        ]

    def _tell_news(self) -> bool:
        if news := self._news():
            show([Text(news, "strong")])
        return bool(news)

    def _saved(self, version: str) -> None:
        """Its own change is no news, unless another has already followed."""
        news = self._news()
        if self._version != version:
            show([Text(news, "strong")])

    def show_state(self) -> None:
        write("\n")
        self._tell_news()
        try:
            sheet = self.file.sheet()
            show([telling.marks(sheet.faults), Text([telling.status(sheet), telling.scores_line(sheet)], "strong")])
        except GameError as error:
            advice = tr("Mend it with `edit N`, or in an editor and then press Enter. `undo` takes out the last line.")
            show([*score_sheet.up_to_the_fault(games.stop_of(self.file.path, error)), Text([advice])])
        except FileError as fault:
            show([Text([str(fault)], "bad")])

    def choices(self, before: str) -> Iterable[str]:
        with suppress(GameError, FileError):
            return [*games.completions(self.file, before), *(() if before.strip() else COMMANDS)]
        return []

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
        if self._tell_news() and command == "undo":
            return [
                Text([tr("The sheet had changed, so nothing was taken back. This is how it stands now.")], "bad")
            ], ""
        if command == "edit":
            return self._edit(number, rest)
        if command == "undo":
            lines, version = self.file.take_back(number or 1, self._version)
            self._taken_back.append(lines)
            self._saved(version)
            return [*telling.taken_back(*lines), Text([tr("`redo` puts it back.")], "quiet")], ""
        if command:
            actions = {"redo": self._redo, "next": self._next, "help": self._help, "why": self._why}
            actions["show"] = lambda: score_sheet.whole(self.file.path, self.file.sheet())
            actions["needs"] = lambda: telling.climbs(self.file.comeback())
            return actions[command](), ""
        return self._add(line) if is_event(line) else [], ""

    def _add(self, line: str) -> list[Block]:
        sheet = self.file.add(line, expect=self._version or None)
        self._saved(sheet.version)
        blocks = [*read_as(sheet.read_as), *telling.in_brief(sheet.book.happenings[-1], sheet.read_as)]
        return [*blocks, *score_sheet.standings(sheet)] if sheet.finished else blocks

    def _why(self) -> list[Block]:
        return [block for row in self.file.sheet().book.happenings[-1:] for block in telling.in_full(row)]

    def _edit(self, number: int | None, line: str) -> tuple[list[Block], str]:
        lines = self.file.snapshot().lines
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
        sheet, old = self.file.swap(number, line, self._version)
        self._saved(sheet.version)
        return score_sheet.edited(self.file.path, sheet, number, old), ""

    def _redo(self) -> list[Block]:
        if not self._taken_back:
            return [Text([tr("Nothing has been taken back.")], "bad")]
        try:
            self._saved(self.file.put_back(self._taken_back[-1], self._version).version)
        except LineRefused as refusal:
            message = later("Nothing was put back, since `{line}` would then fail: {why}")
            return [Text([tr(message, line=refusal.text, why=refusal.message)], "bad")]
        return [Text([tr("Put back: {line}", line=line) for line in self._taken_back.pop()])]

    def _next(self) -> list[Block]:
        notes = [] if self.file.sheet().finished else [telling.not_over(self.file.path)]
        path, sheet = games.next_game(self.file)
        self._open(OpenGame.existing(path))
        return [Text(notes, "quiet"), telling.title(path, sheet)]

    def _help(self) -> list[Block]:
        rows, advice = games.examples(self.file)
        for name, (others, help) in COMMANDS.items():
            rows.append([local_name((name, others.split()[0])) if is_chinese() else name, tr(help)])
        return [Table([tr("Type"), tr("Meaning")], rows), Text(advice)]


def run(path: str, encoding: str | None, names: Sequence[str], settings: Settings) -> None:
    prompt = Prompt()
    if os.path.lexists(path):
        if names or settings.options or settings.names_rules:
            note(tr("{path} exists, so its own rules and players are used.", path=path))
    elif not _start(prompt, path, names, settings):
        return
    keeper = Scorekeeper(OpenGame.existing(path, encoding))
    with suppress(GameError):
        sheet = keeper.file.sheet()
        earlier = [line.text for row in sheet.book.happenings for line in row.lines]
        prompt.remember(earlier)
        show([telling.title(path, sheet), Text([tr("Last line: {line}", line=line) for line in earlier[-1:]])])
    show([Text([tr("Type `help` for examples. Tab completes names and words. Ctrl-D leaves.")], "quiet")])
    keeper.show_state()
    unsaved, cursor = "", None
    while (typed := prompt.ask("> ", unsaved, keeper.choices, cursor)) is not None:
        unsaved, cursor = "", None
        lines = [line.strip() for line in LINE_END.split(typed)]  # several, if they were pasted
        for index, line in enumerate(lines):
            if keeper.command_of(line) == "quit":
                return
            try:
                blocks, unsaved = keeper.do(line)
                with already_saved(tr("Everything is saved, but the screen could not be written to.")):
                    if blocks:
                        show(blocks)
            except (GameError, FileError, SettingError) as error:
                show(_why_not(keeper.file, error))
                is_kept = keeper.command_of(line) in (None, "edit")
                unsaved = "\n".join(lines[index if is_kept else index + 1 :]).strip()
                if isinstance(error, LineRefused) and error.fault.column and error.text and line.endswith(error.text):
                    cursor = len(line) - len(error.text) + _end_of_field(error.text, error.fault.column)
                break
        keeper.show_state()


def _why_not(file: OpenGame, error: GameError | FileError | SettingError) -> list[Block]:
    if not isinstance(error, GameError):
        return [Text([str(error)], "bad")]
    if isinstance(error, LineRefused):
        return telling.refused(games.stop_of(file.path, error))
    return [Text([tr("Nothing was changed.")], "bad")]  # the file's own fault is shown with the next prompt


def _end_of_field(line: str, column: int) -> int:
    """Where the cursor waits, so that Backspace or Ctrl-W takes out the word at fault."""
    return column - 1 + len(re.split(r"\s", line[column - 1 :])[0])


def _start(prompt: Prompt, path: str, names: Sequence[str], settings: Settings) -> bool:
    if names:
        games.new_game(path, names, settings.rules_name, settings.options)
        return True
    show([Text([tr("{path} is a new game.", path=path)], "strong")])
    if settings.names_rules or not prompt.is_terminal:
        players = games.table_size(settings.rules_name, settings.options)
    else:
        show([Text([tr("The rule sets are {names}.", names=listed(NAMES))], "quiet")])
        while True:
            answer = prompt.ask(tr("Rules (Enter for {rules}): ", rules=settings.rules_name), choices=lambda _: NAMES)
            if answer is None:
                return False
            try:
                chosen = settings._replace(rules_name=plain(answer).strip() or settings.rules_name)
                players, settings = games.table_size(chosen.rules_name, chosen.options), chosen
                break
            except SettingError as fault:
                show([Text([fault.message], "bad")])
    question = tr("The {count} players in turn order, first dealer first: ", count=players)
    typed: str | None = ""
    while (typed := prompt.ask(question, typed or "")) is not None:
        try:
            games.new_game(path, re.findall("[^ ,、]+", plain(typed)), settings.rules_name, settings.options)
            return True
        except SettingError as fault:
            show([Text([fault.message], "bad")])
    return False
