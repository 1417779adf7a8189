"""What one run of a lesson leaves behind."""

from dataclasses import dataclass, field
from typing import Any

from lessonkit.catalogue import Entry
from lessonkit.project import Problem


@dataclass(frozen=True)
class Plot:
    """The data that one set of axes draws, in the order of drawing, for tests."""

    lines: list[Any]  # of `plot`, `axhline` and the like: each an array of (x, y)
    dots: list[Any]  # of `scatter`: each an array of (x, y)
    segments: list[Any]  # of `vlines`, `hlines` and `fill_between`: lists of those
    contours: list[dict[float, Any]]  # for each level, the (x, y) along it
    bars: list[tuple[float, float, float, float]]  # x, y, width, height
    images: list[Any]  # of `imshow`, `pcolormesh` and `plot_surface`: their values
    arrows: list[Any]  # of `annotate`: (tail, head)
    texts: list[tuple[Any, ...]]  # in English, with x and y
    title: str
    labels: tuple[str, str]
    scales: tuple[str, str]
    limits: tuple[tuple[float, float], tuple[float, float]]


@dataclass(frozen=True)
class Drawing:
    width: int  # in points
    height: int
    svg: dict[str, str]  # by language
    smallest_text: float  # in pixels, on a phone
    axes: list[Plot] = field(compare=False)
    labels: dict[str, dict[str, str]] = field(compare=False)  # by language
    fingerprint: bytes | None = field(compare=False)  # None if it may not be reused


@dataclass(frozen=True)
class CellResult:
    name: str
    code: dict[str, str]  # by language
    output: dict[str, str]  # by language
    warnings: str = ""  # those that the cell expected, as Python would show them
    figure: Drawing | None = None
    files: tuple[str, ...] = ()  # the names of those that it wrote
    needs: str = ""  # a library that the browser lacks: see handover.py
    made: dict[str, dict[str, bytes | None]] = field(default_factory=dict)  # if so


@dataclass(frozen=True, eq=False)  # or a run that records 1 would equal one with 1.0
class Run:
    cells: dict[str, CellResult] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    timings: dict[str, Any] = field(default_factory=dict)
    shared: dict[str, Any] = field(default_factory=dict)  # with its playground
    data: dict[str, bytes] = field(default_factory=dict)  # the files that it read
    files: dict[str, bytes] = field(default_factory=dict)  # the files that it wrote
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # by language
    libraries: dict[str, str] = field(default_factory=dict)  # that a browser lacks
    used_entries: frozenset[Entry] = frozenset()
    problems: frozenset[Problem] = frozenset()
    failure: Problem | None = None  # what stopped it, if it did not finish
