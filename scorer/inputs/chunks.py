"""Cut files into chunks that can be scored apart, and spread a long run's chunks over processes."""

import contextvars
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, tee
from typing import NamedTuple, TypeVar

from scorer.inputs.entries import last_set_line
from scorer.inputs.files.cells import HEADER_WITHIN
from scorer.inputs.files.reading import STDIN, byte_blocks, display_name, line_blocks
from scorer.inputs.headings import is_heading
from scorer.inputs.logs.finding import Peeked, logs_in, peeked
from scorer.inputs.tables import TableReader
from scorer.model.errors import FileError
from scorer.model.rows import Numbered
from scorer.notation.characters import is_too_long
from scorer.rules.ruleset import RuleSet
from scorer.text.display import tile_style
from scorer.text.language import language, tr

Task = TypeVar("Task")
T = TypeVar("T")

_ROWS_OF_LOGS = 200  # in a chunk
_MOST_WORKERS_UNASKED = 8  # one process reads and writes for them all
_MOST_WORKERS = 61  # that Windows can wait for
_TASKS_AHEAD = 4  # for each worker, which is what bounds the memory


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


def _of_a_text(path: str, file: Peeked, encoding: str | None) -> Iterator[Chunk]:
    name, table, first, set_line = display_name(path), TableReader(), 1, None
    for lines, size in line_blocks(path, file.blocks, encoding):
        notation = table.notation([*enumerate(lines, first)])
        yield Chunk(name, notation, table.columns, set_line, size)
        first, set_line = first + len(lines), last_set_line(notation) or set_line
    yield Chunk(name, table.notation([], is_last=True), table.columns, set_line, is_last=True)


def _of_a_log(name: str, file: Peeked, encoding: str | None, chosen: RuleSet | None) -> Iterator[Chunk]:
    from scorer.inputs.logs.wins import COLUMNS, rows_of, unfinished

    rows: list[Numbered] = []
    hands = counted = 0
    for log in logs_in(name, file, encoding):
        rows += rows_of(name, log, hands + 1, chosen) if log.deals else []
        hands += len(log.deals) or not log.is_game
        stop = log.damage or " ".join(unfinished(deal) for deal in log.deals if not deal.is_over)
        if stop or len(rows) >= _ROWS_OF_LOGS:
            yield Chunk(name, rows, COLUMNS, None, file.size - counted, stop and f"{name}: {stop}", bool(log.damage))
            rows, counted = [], file.size
    yield Chunk(name, rows, COLUMNS, None, file.size - counted, is_last=True, is_of_a_log=True)


def _chunks_of(path: str, encoding: str | None, chosen: RuleSet | None) -> Iterator[Chunk]:
    name = display_name(path)
    try:
        file = peeked(byte_blocks(path), encoding)
        yield from _of_a_log(name, file, encoding, chosen) if file.format else _of_a_text(path, file, encoding)
    except FileError as fault:
        yield Chunk(name, [], note=str(fault), is_unreadable=True, is_last=True)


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
        ahead, whole = tee(_chunks_of(path, encoding, chosen))
        # A pipe may give a title some time before the header.
        telling = (each for each in ahead if each.columns or not all(_may_be_title(*line) for line in each.lines))
        names |= dict.fromkeys(next((each.columns for each in telling), ()))
        is_read_again = path != STDIN and os.path.isfile(path)  # so that only one is open at a time
        files.append(_chunks_of(path, encoding, chosen) if is_read_again else whole)
    return (chunk._replace(columns=tuple(names)) for chunk in chain.from_iterable(files))


def spread(
    job: Callable[[Task], T], tasks: Iterator[Task], size: Callable[[Task], int], alone: int, jobs: int | None
) -> Generator[T, None, None]:
    """Results in order. Workers take over once tasks of size `alone` in all are done. `job` must pickle."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(jobs, _MOST_WORKERS) if jobs else min(cores, _MOST_WORKERS_UNASKED)
    for task in tasks:
        if workers > 1 and alone <= 0 and size(task):
            yield from _in_parallel(job, chain([task], tasks), workers)
            return
        alone -= size(task)
        yield job(task)


def _in_parallel(job: Callable[[Task], T], tasks: Iterator[Task], workers: int) -> Iterator[T]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from queue import Queue

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(language.get(), tile_style.get()))
    turns: Queue[Future[T] | Exception | None] = Queue(workers * _TASKS_AHEAD)

    def feed() -> None:
        """In a thread, so that a result is not kept waiting for a pipe's next line."""
        try:
            for task in tasks:
                turns.put(pool.submit(job, task))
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


def _start_worker(lang: str, style: str | None) -> None:
    """It writes as its parent does, which a spawned one would not, and ends with it."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    language.set(lang)
    tile_style.set(style)
    threading.Thread(target=wait, daemon=True).start()


def _deaf_to_interrupts() -> ExitStack:
    """Ctrl-C is the parent's to handle, so a process that is started within this never hears it."""
    undoing = ExitStack()
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        undoing.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
    else:
        previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        undoing.callback(signal.pthread_sigmask, signal.SIG_SETMASK, previous)
    return undoing
