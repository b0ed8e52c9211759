"""A stored game always opens. So a check that the first release lacked refuses a new line, but notes an old one."""

from contextvars import ContextVar

from scorer.model.errors import HandError

# While an old line is replayed, the list that takes the notes
tolerated: ContextVar[list[str] | None] = ContextVar("tolerated", default=None)


def doubt(fault: HandError) -> None:
    notes = tolerated.get()
    if notes is None:
        raise fault
    if fault.message not in notes:
        notes.append(fault.message)
