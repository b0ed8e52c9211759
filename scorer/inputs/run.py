"""Decide how many processes a run gets."""

import os
from collections.abc import Callable, Generator, Iterator
from itertools import chain
from typing import TypeVar

from scorer.inputs.chunks import Chunk

Done = TypeVar("Done")

_LINES_WORTH_WORKERS = 1000  # fewer are done before workers could start
_MOST_WORKERS_UNASKED = 8  # one process reads and writes for them all


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(job: Callable[[Chunk], Done], chunks: Iterator[Chunk], jobs: int | None) -> Generator[Done, None, None]:
    """With `jobs` None, a run takes the cores once it has proved long. `job` must pickle, for `spawn`."""
    workers = jobs or min(usable_cores(), _MOST_WORKERS_UNASKED)
    lines_alone = 1 if jobs else _LINES_WORTH_WORKERS
    for chunk in chunks:
        if workers > 1 and lines_alone <= 0:
            from scorer.inputs.workers import in_parallel

            yield from in_parallel(job, chain([chunk], chunks), workers)
            return
        lines_alone -= len(chunk.lines)
        yield job(chunk)
