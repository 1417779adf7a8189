"""The steps that a path goes through before it is drawn or measured."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

STOP, MOVE, LINE, QUADRATIC, CUBIC, CLOSE = 0, 1, 2, 3, 4, 79
POINTS_OF = {MOVE: 1, LINE: 1, QUADRATIC: 2, CUBIC: 3, CLOSE: 1}
CURVE_STEPS = 24
COLUMN = 0.125  # points: detail narrower than this cannot be seen


class Outline(NamedTuple):
    """As in matplotlib's Path, each point has a code that says how it is reached."""

    points: np.ndarray
    codes: np.ndarray

    def segments(self) -> Iterator[tuple[int, list[list[float]]]]:
        points, codes, i = self.points.tolist(), self.codes.tolist(), 0
        while i < len(codes):
            count = POINTS_OF[codes[i]]
            yield codes[i], points[i : i + count]
            i += count

    def has_curves(self) -> bool:
        return bool(((self.codes == QUADRATIC) | (self.codes == CUBIC)).any())


def joined(segments: list[tuple[int, list[list[float]]]]) -> Outline:
    points = [point for _, part in segments for point in part]
    codes = [code for code, part in segments for _ in part]
    return Outline(np.array(points, float).reshape(-1, 2), np.array(codes, np.uint8))


def preceded_by(first: bool, flags: np.ndarray) -> np.ndarray:
    return np.concatenate([[first], flags])


def without_gaps(outline: Outline) -> Outline:
    """The pen is lifted over every segment that has a NaN or an infinity."""
    points, codes = outline
    if np.isfinite(points).all():
        return outline
    if codes.max() <= LINE:  # the usual case, and the one that can be long
        finite = np.isfinite(points).all(axis=1)
        codes = np.where(preceded_by(False, finite[:-1]), codes, MOVE)
        return Outline(points[finite], codes[finite])
    kept: list[tuple[int, list[list[float]]]] = []
    start, pen_is_down, is_broken = points[0].tolist(), False, False
    for code, part in outline.segments():
        if code == MOVE:
            start, is_broken = part[0], False
        if code == CLOSE:
            if not is_broken:
                kept.append((CLOSE, [start]))
            elif pen_is_down and np.isfinite(start).all():
                kept.append((LINE, [start]))
        elif np.isfinite(part).all():
            if code != MOVE and not pen_is_down:
                kept.append((MOVE, part[:1]))
            kept.append((code, part))
            pen_is_down = True
        else:
            is_broken, pen_is_down = True, bool(np.isfinite(part[-1]).all())
            if pen_is_down:
                kept.append((MOVE, part[-1:]))
    return joined(kept)


def flattened(outline: Outline) -> Outline:
    """With each Bézier curve turned into short lines."""
    if not outline.has_curves():
        return outline
    t = np.linspace(0, 1, CURVE_STEPS + 1)[1:, None]
    flat: list[tuple[int, list[list[float]]]] = []
    for code, part in outline.segments():
        if code in (QUADRATIC, CUBIC):
            n, controls = len(part), np.array([flat[-1][1][-1], *part])
            weights = [
                math.comb(n, k) * t**k * (1 - t) ** (n - k) for k in range(n + 1)
            ]
            code, part = LINE, (np.hstack(weights) @ controls).tolist()
        flat.append((code, part))
    return joined(flat)


def with_closing_lines(outline: Outline) -> Outline:
    """With each CLOSE turned into a line back to where its part began."""
    points, codes = outline
    index = np.arange(len(codes))
    start = np.maximum.accumulate(np.where(codes == MOVE, index, 0))
    closes = codes == CLOSE
    return Outline(
        points[np.where(closes, start, index)], np.where(closes, LINE, codes)
    )


def cut_to_box(
    starts: np.ndarray, ends: np.ndarray, low: np.ndarray, high: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The lines' new ends inside the box, and which lines meet it at all."""
    meets = np.ones(len(starts), bool)
    for axis in (0, 1):
        for edge, sign in ((low[axis], -1), (high[axis], 1)):
            start_out, end_out = (
                sign * (p[:, axis] - edge) > 0 for p in (starts, ends)
            )
            meets &= ~(start_out & end_out)
            # Measured from the nearer end, since the other may be 1e300 away.
            nearer = abs(starts[:, axis] - edge) < abs(ends[:, axis] - edge)
            origin, step = np.where(nearer[:, None], starts, ends), ends - starts
            with np.errstate(all="ignore"):
                cut = origin + step / step[:, [axis]] * (edge - origin[:, [axis]])
            starts = np.where((start_out & meets)[:, None], cut, starts)
            ends = np.where((end_out & meets)[:, None], cut, ends)
    return starts, ends, meets


def clipped(outline: Outline, box: tuple[float, float, float, float]) -> Outline:
    """Without what is off the page: a browser misdraws lines to far-off points."""
    low, high = np.array(box[:2]) - 1, np.array(box[2:]) + 1
    is_inside = ((low <= outline.points) & (outline.points <= high)).all(axis=1)
    if (is_inside | (outline.codes == CLOSE)).all() or outline.has_curves():
        return outline
    points, codes = with_closing_lines(outline)
    starts, ends, meets = cut_to_box(points[:-1], points[1:], low, high)
    drawn = meets & (codes[1:] == LINE)
    continues = preceded_by(False, drawn[:-1]) & (starts == points[:-1]).all(axis=1)
    kept = np.column_stack([drawn & ~continues, drawn]).ravel()
    both = np.hstack([starts, ends]).reshape(-1, 2)
    return Outline(
        both[kept], np.tile(np.array([MOVE, LINE], np.uint8), len(starts))[kept]
    )


def simplified(outline: Outline) -> Outline:
    """Of a line's stay in one narrow column, only the ends, top and bottom show."""
    points, codes = outline
    if len(codes) == 0 or codes.max() > LINE:
        return outline
    column = np.floor(points[:, 0] / COLUMN)
    begins = preceded_by(True, column[1:] != column[:-1]) | (codes == MOVE)
    first = np.flatnonzero(begins)
    last = np.hstack([first[1:], [len(codes)]]) - 1
    by_height = np.lexsort((points[:, 1], np.cumsum(begins)))
    kept = np.zeros(len(codes), bool)
    kept[np.concatenate([first, last, by_height[first], by_height[last]])] = True
    return Outline(points[kept], codes[kept])


def polygons(outline: Outline) -> list[np.ndarray]:
    """The corners of each unbroken part."""
    points, codes = with_closing_lines(flattened(outline))
    parts = np.split(points, np.flatnonzero(codes == MOVE))
    return [part for part in parts if len(part)]
