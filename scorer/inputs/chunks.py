"""Cut files into chunks that can be scored apart, and spread a long run's chunks over processes."""

import contextvars
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from scorer.inputs.entries import last_set_line
from scorer.inputs.files.cells import HEADER_WITHIN
from scorer.inputs.files.reading import STDIN, byte_blocks, display_name, lines_in
from scorer.inputs.headings import is_heading
from scorer.inputs.logs.finding import Peeked, peeked
from scorer.inputs.tables import TableReader
from scorer.model.errors import FileError
from scorer.model.rows import Block, Numbered
from scorer.notation.characters import is_too_long
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr

T = TypeVar("T")

_LINES_WORTH_WORKERS = 1000  # fewer are done before workers could start
_MOST_WORKERS_UNASKED = 8  # one process reads and writes for them all
_MOST_WORKERS = 61  # that Windows can wait for
_CHUNKS_AHEAD = 4  # for each worker, which is what bounds the memory

_job: Callable[[Any], Any]  # in a worker


class Chunk(NamedTuple):
    file: str
    lines: list[Numbered]
    columns: tuple[str, ...] = ()
    set_line: Numbered | None = None  # the last one above the chunk
    size: int = 0  # bytes read
    note: str = ""  # on what follows the lines
    is_damaged: bool = False  # a log loses something there
    is_unreadable: bool = False  # from there on
    is_last: bool = False  # of its file
    is_of_a_log: bool = False  # which may well have no win


def _text_blocks(path: str, file: Peeked, encoding: str | None) -> Iterator[Block]:
    sheet, first = TableReader(), 1
    for lines, size in lines_in(path, file.blocks, encoding):
        yield Block(sheet.notation(list(enumerate(lines, first))), size, sheet.columns)
        first += len(lines)
    yield Block(sheet.notation([], is_last=True), 0, sheet.columns)


def _chunks_of(path: str, encoding: str | None, chosen: RuleSet | None) -> Generator[Chunk, None, None]:
    name, set_line, size, columns = display_name(path), None, 0, tuple[str, ...]()
    try:
        file = peeked(byte_blocks(path), encoding)
        if file.format:
            from scorer.inputs.logs.wins import log_blocks

        for block in log_blocks(name, file, encoding, chosen) if file.format else _text_blocks(path, file, encoding):
            size, columns = size + block.size, block.columns
            if block.lines or block.note:
                yield Chunk(name, block.lines, columns, set_line, size, block.note, block.is_damaged)
                set_line, size = last_set_line(block.lines) or set_line, 0
        yield Chunk(name, [], columns, size=size, is_last=True, is_of_a_log=bool(file.format))
    except FileError as fault:
        yield Chunk(name, [], size=size, note=str(fault), is_unreadable=True, is_last=True)


def _may_be_title(number: int, text: str) -> bool:
    return number < HEADER_WITHIN and not is_too_long(text) and is_heading(text)


def chunks(
    paths: Sequence[str], encoding: str | None, chosen: RuleSet | None = None, shares_columns: bool = False
) -> Iterator[Chunk]:
    """`chosen` is the rule set, if the user named one. To share columns, the start of each file is read first."""
    if not shares_columns or len(paths) < 2:
        return chain.from_iterable(_chunks_of(path, encoding, chosen) for path in paths)
    names: dict[str, None] = {}
    files: list[Iterator[Chunk]] = []
    for path in paths:
        rest, start = _chunks_of(path, encoding, chosen), []
        for chunk in rest:
            start.append(chunk)
            names |= dict.fromkeys(chunk.columns)
            # A pipe may give a title some time before the header.
            if chunk.columns or not all(_may_be_title(*each) for each in chunk.lines):
                break
        if path != STDIN and os.path.isfile(path):  # read again, so that only one is open at a time
            rest.close()
            rest, start = _chunks_of(path, encoding, chosen), []
        files.append(chain(start, rest))
    return (chunk._replace(columns=tuple(names)) for chunk in chain.from_iterable(files))


def spread(job: Callable[[Chunk], T], unread: Iterator[Chunk], jobs: int | None) -> Generator[T, None, None]:
    """Results in order. With `jobs` None, a run takes the cores once it has proved long. `job` must pickle."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(jobs, _MOST_WORKERS) if jobs else min(cores, _MOST_WORKERS_UNASKED)
    lines_alone = 1 if jobs else _LINES_WORTH_WORKERS
    for chunk in unread:
        if workers > 1 and lines_alone <= 0 and chunk.lines:
            yield from _in_parallel(job, chain([chunk], unread), workers)
            return
        lines_alone -= len(chunk.lines)
        yield job(chunk)


def _in_parallel(job: Callable[[Chunk], T], unread: Iterator[Chunk], workers: int) -> Iterator[T]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from queue import Queue

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(job,))
    turns: Queue[Future[T] | Exception | None] = Queue(workers * _CHUNKS_AHEAD)

    def feed() -> None:
        """In a thread, so that a result is not kept waiting for a pipe's next line."""
        try:
            for chunk in unread:
                turns.put(pool.submit(_work, chunk))
            turns.put(None)
        except Exception as fault:
            turns.put(fault)

    try:
        with _deaf_to_interrupts():
            for _ in range(workers):  # which starts them
                pool.submit(int)
            threading.Thread(target=contextvars.copy_context().run, args=(feed,), daemon=True).start()
        while (turn := turns.get()) is not None:
            if isinstance(turn, Exception):
                raise turn
            yield turn.result()
    except BrokenExecutor:
        raise FileError(tr("A worker process died, so the results are incomplete. Try again with --jobs 1.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Callable[[Chunk], object]) -> None:
    from multiprocessing import parent_process

    global _job
    _job = job

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _work(chunk: Chunk) -> Any:
    return _job(chunk)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C is the parent's to handle, so a process that is started here never hears it."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, previous)
