"""Spread chunks over processes, and give their results back in order."""

import contextvars
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import cycle
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import Queue, SimpleQueue
from typing import TypeVar

from scorer.inputs.chunks import Chunk
from scorer.model.errors import FileError
from scorer.text.language import tr

Done = TypeVar("Done")

_CHUNKS_AHEAD = 4


def _work(job: Callable[[Chunk], Done], pipe: Connection, parent_ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    # With these copies closed, the parent's death reads as the end of the pipe.
    for end in parent_ends:
        end.close()
    # Sent by a thread, so that scoring goes on while the parent is busy with another worker's results.
    finished: Queue[Done] = Queue(_CHUNKS_AHEAD)
    threading.Thread(target=_send, args=(finished, pipe), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            finished.put(job(pipe.recv()))


def _send(finished: "Queue[Done]", pipe: Connection) -> None:
    while True:
        done = finished.get()
        with suppress(OSError):  # the parent has gone, which the next `recv` will find too
            pipe.send(done)


def _feed(
    chunks: Iterator[Chunk], pipes: list[Connection], turns: "SimpleQueue[Connection | Exception | None]"
) -> None:
    """Runs in a thread. A full pipe holds it back, which is what bounds the memory."""
    try:
        for chunk, pipe in zip(chunks, cycle(pipes)):
            turns.put(pipe)
            pipe.send(chunk)
        turns.put(None)
    except Exception as fault:
        turns.put(fault)


def in_parallel(job: Callable[[Chunk], Done], chunks: Iterator[Chunk], count: int) -> Generator[Done, None, None]:
    pipes: list[Connection] = []
    workers = []
    try:
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            pipes.append(ours)
            worker = multiprocessing.Process(target=_work, args=(job, theirs, pipes), daemon=True)
            _start_deaf_to_interrupts(worker)
            workers.append(worker)
            theirs.close()
        turns: SimpleQueue[Connection | Exception | None] = SimpleQueue()
        feeder = contextvars.copy_context().run
        threading.Thread(target=feeder, args=(_feed, chunks, pipes, turns), daemon=True).start()
        while (turn := turns.get()) is not None:
            if isinstance(turn, Exception):
                raise turn
            yield turn.recv()
    except (EOFError, OSError):
        raise FileError(tr("A worker process died, so the results are incomplete. Try again with --jobs 1.")) from None
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()


def _start_deaf_to_interrupts(worker: multiprocessing.Process) -> None:
    """A spawned worker would otherwise print a traceback if Ctrl-C came while it was still importing."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)  # which a new process inherits
        try:
            worker.start()
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        return
    if multiprocessing.get_start_method() != "fork":
        resource_tracker.ensure_running()  # or the first start would, and that unblocks the signal
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        worker.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)
