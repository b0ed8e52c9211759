"""Ask for a line: with editing, history and completion at a terminal, and plainly from a pipe."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.shortcuts import CompleteStyle

from scorer.api.games import piped_lines
from scorer.model.sheet import Synonym

Choices = Callable[[str], Iterable[str]]  # from the text before the word being typed


class _Words(Completer):
    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        typed = re.split(r"[\s,，、:：=@]", text)[-1]
        for choice in dict.fromkeys(self._choices(text[: len(text) - len(typed)])):
            if choice.casefold().startswith(typed.casefold()) and (typed or not isinstance(choice, Synonym)):
                yield Completion(choice, -len(typed))


class Prompt:
    def __init__(self) -> None:
        self.is_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self._piped = piped_lines()
        self._session: PromptSession[str] | None = None
        if self.is_terminal:
            keys = KeyBindings()
            # The whole line, since a line kept for editing may have its cursor in the middle.
            keys.add("c-u")(lambda event: setattr(event.current_buffer, "text", ""))
            self._session = PromptSession(
                key_bindings=keys,
                complete_while_typing=False,
                complete_style=CompleteStyle.READLINE_LIKE,
            )

    def remember(self, lines: Iterable[str]) -> None:
        """Start the history afresh with these lines."""
        if self._session:
            self._session.default_buffer.history = InMemoryHistory(list(lines))

    def ask(
        self, message: str, default: str = "", choices: Choices = lambda _: (), cursor: int | None = None
    ) -> str | None:
        """None at the end of input. Ctrl-C clears a line, and on an empty one ends the input too."""
        if self._session is None:
            return next(self._piped, None)
        document = Document(default, None if cursor is None else min(cursor, len(default)))
        while True:
            try:
                return self._session.prompt(message, default=document, completer=_Words(choices))
            except EOFError:
                return None
            except KeyboardInterrupt:
                if not self._session.default_buffer.text:
                    return None
                document = Document()
