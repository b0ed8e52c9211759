"""Amounts over time, as an SVG drawing. Its colours come from the page's style."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from math import ceil, floor, log10

from scorer.model.amounts import shown
from scorer.report.document import Plot
from scorer.text.safe import visible, width, wrap

_WIDTH, _HEIGHT, _TOP, _BOTTOM = 310, 220, 10, 24  # no wider than a phone, so that its text is never shrunk
_LETTER, _LINE = 6.8, 14  # a column of text across, and a line of it down
_MOST_LINES = 12  # as many as the style has colours and dashes
_MOST_DOTS = 24


def _ticks(low: float, high: float) -> list[float]:
    """About five round numbers that enclose both."""
    rough = (high - low or 5) / 5
    unit = 10 ** floor(log10(rough))
    step = next(each * unit for each in (1, 2, 5, 10) if each * unit >= rough)
    first = floor(low / step)
    return [n * step for n in range(first, max(ceil(high / step), first + 1) + 1)]


def _apart(heights: Sequence[float]) -> list[float]:
    """The heights, moved just enough that labels there do not overlap."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved, floor_ = list(heights), float(_HEIGHT - _BOTTOM)
    for above, below in pairwise(order):
        moved[below] = max(moved[below], moved[above] + _LINE)
    for index in reversed(order):
        moved[index] = min(moved[index], floor_)
        floor_ = moved[index] - _LINE
    return moved


def _text(x: float, y: float, anchor: str, text: str, kind: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}" class="{kind}">{escape(visible(text))}</text>'


def _parts(plot: Plot) -> Iterator[str]:
    series = list(plot.series.items())[:_MOST_LINES]
    ticks = _ticks(float(min(min(each) for _, each in series)), float(max(max(each) for _, each in series)))
    names, marks = [wrap(visible(name), 12)[0] for name, _ in series], [f"{tick:,.10g}" for tick in ticks]
    left, right = max(map(len, marks)) * _LETTER + 8, _WIDTH - max(map(width, names)) * (_LETTER + 1) - 10
    last = len(plot.labels) - 1

    def x(point: int) -> float:
        return left + (right - left) * point / last

    def y(amount: float) -> float:
        return _TOP + (_HEIGHT - _TOP - _BOTTOM) * (ticks[-1] - amount) / (ticks[-1] - ticks[0])

    for tick, mark in zip(ticks, marks, strict=True):
        yield f'<path class="grid" d="M{left:.1f} {y(tick):.1f}H{right:.1f}"/>' + _text(left - 6, y(tick), "end", mark)
    every = ceil(last * (max(map(width, plot.labels)) * _LETTER + 10) / (right - left))
    yield from (_text(x(at), _HEIGHT - 10, "middle", plot.labels[at]) for at in range(last, 0, -every))
    ends = _apart([y(float(amounts[-1])) for _, amounts in series])
    for number, (name, amounts) in enumerate(series):
        points = [(f"{x(at):.1f}", f"{y(float(amount)):.1f}") for at, amount in enumerate(amounts)]
        yield f'<g class="series series-{number % 6}{" dashed" if number > 5 else ""}">'
        yield f"<title>{escape(visible(name))}: {shown(amounts[-1])}</title>"
        yield f'<polyline points="{" ".join(map(",".join, points))}"/>'
        yield from (f'<circle cx="{cx}" cy="{cy}" r="2.2"/>' for cx, cy in points if last <= _MOST_DOTS)
        yield _text(right + 7, ends[number], "start", names[number], "name") + "</g>"


def plot_svg(plot: Plot) -> str:
    label, body = escape(visible(plot.title)), "".join(_parts(plot))
    return f'<svg class="plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">{body}</svg>'
