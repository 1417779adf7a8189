"""Stands in for matplotlib._path. The names and arguments are the original's.

Snapping to pixels means nothing in SVG, and the wobble of `plt.xkcd` is left out.
"""

from typing import Any

import numpy as np

from lessonkit.browser.stand_ins import outlines
from lessonkit.browser.stand_ins.absent import absent
from lessonkit.browser.stand_ins.outlines import CLOSE, LINE, MOVE, STOP, Outline

# Nothing that matplotlib draws calls these.
clip_path_to_rect = absent("Path.clip_to_bbox")
path_in_path = absent("Path.contains_path")
path_intersects_path = absent("Path.intersects_path")
point_in_path_collection = absent("Picking with the mouse")


def affine_transform(points: Any, transform: Any) -> np.ndarray:
    points = np.asarray(points, float)
    if points.ndim not in (1, 2) or points.shape[-1] != 2:
        raise ValueError(f"vertices must have shape (N, 2), got {points.shape}")
    if transform is None:
        return points.copy()
    matrix = np.asarray(transform, float)
    with np.errstate(all="ignore"):
        return points @ matrix[:2, :2].T + matrix[:2, 2]


def placed(path: Any, transform: Any) -> Outline:
    points, codes = affine_transform(path.vertices, transform), path.codes
    if codes is None:
        codes = np.full(len(points), LINE, np.uint8)
        codes[:1] = MOVE
    elif not codes.all():
        end = np.argmax(codes == STOP)
        points, codes = points[:end], codes[:end]
    return Outline(points, codes)


def tidied(outline: Outline, path: Any, clip: Any, simplify: bool | None) -> Outline:
    if clip is not None:
        x0, y0, x1, y1 = np.ravel(clip)
        if x0 < x1 and y0 < y1:
            outline = outlines.clipped(outline, (x0, y0, x1, y1))
    if path.should_simplify if simplify is None else simplify:
        outline = outlines.simplified(outline)
    return outline


def cleanup_path(
    path: Any,
    transform: Any,
    remove_nans: bool,
    clip: Any,
    snap: bool | None,
    stroke_width: float,
    simplify: bool | None,
    return_curves: bool,
    sketch: Any,
) -> tuple[np.ndarray, np.ndarray]:
    outline = placed(path, transform)
    if remove_nans:
        outline = outlines.without_gaps(outline)
    outline = tidied(outline, path, clip, simplify)
    points, codes = outline if return_curves else outlines.flattened(outline)
    return np.vstack([points, [0, 0]]), np.hstack([codes, [STOP]]).astype(np.uint8)


def convert_to_string(
    path: Any,
    transform: Any,
    clip: Any,
    simplify: bool | None,
    sketch: Any,
    precision: int,
    letters: list[bytes],
    postfix: bool,
) -> bytes:
    """SVG's path data: the other formats are not in the page."""
    outline = outlines.without_gaps(placed(path, transform))
    points, codes = tidied(outline, path, clip, simplify)
    words, left = [], 0
    for (x, y), code in zip(points.tolist(), codes.tolist(), strict=True):
        if code == CLOSE:
            words.append("z")
            continue
        if not left:
            words.append(letters[code - 1].decode())
            left = outlines.POINTS_OF[code]
        words.append(f"{round(x, precision):.15g} {round(y, precision):.15g}")
        left -= 1
    return " ".join(words).encode()


def polygons_of(path: Any, transform: Any) -> list[np.ndarray]:
    return outlines.polygons(outlines.without_gaps(placed(path, transform)))


def convert_path_to_polygons(
    path: Any, transform: Any, width: float, height: float, closed_only: bool
) -> list[np.ndarray]:
    outline = outlines.without_gaps(placed(path, transform))
    parts = outlines.polygons(tidied(outline, path, (0, 0, width, height), None))
    if not closed_only:
        return parts
    return [
        part if (part[0] == part[-1]).all() else np.vstack([part, part[0]])
        for part in parts
        if len(part) >= 3
    ]


def is_in_polygon(points: np.ndarray, corners: np.ndarray, radius: float) -> np.ndarray:
    """Half the radius is added around a polygon that runs anticlockwise."""
    step = np.roll(corners, -1, axis=0) - corners
    (dx, dy), (x, y) = step.T, (points[:, None] - corners).transpose(2, 0, 1)
    with np.errstate(all="ignore"):
        crossings = ((y <= 0) != (y <= dy)) & (x <= y * dx / dy)
        inside = crossings.sum(axis=1) % 2 == 1
        if not radius:
            return inside
        along = np.nan_to_num((x * dx + y * dy) / (dx**2 + dy**2)).clip(0, 1)
    distance = np.hypot(x - along * dx, y - along * dy).min(axis=1)
    turn = np.sign(corners[:, 0] @ dy - corners[:, 1] @ dx)
    return np.where(distance < abs(radius) / 2, radius * turn > 0, inside)


def points_in_path(points: Any, radius: float, path: Any, transform: Any) -> np.ndarray:
    points = affine_transform(points, None)
    inside = np.zeros(len(points), bool)
    for corners in polygons_of(path, transform):
        inside |= is_in_polygon(points, corners, radius)
    return inside & np.isfinite(points).all(axis=1)


def point_in_path(x: float, y: float, radius: float, path: Any, transform: Any) -> bool:
    return bool(points_in_path([[x, y]], radius, path, transform)[0])


def path_intersects_rectangle(
    path: Any, x0: float, y0: float, x1: float, y1: float, filled: bool = False
) -> bool:
    low, high = np.sort([[x0, y0], [x1, y1]], axis=0)
    parts = polygons_of(path, None)
    if not parts:
        return False
    # Like the original, this counts the jump between two parts as a line.
    ends = np.vstack(parts)
    starts = np.vstack([ends[:1], ends[:-1]])
    overlaps = (np.maximum(starts, ends) >= low) & (np.minimum(starts, ends) <= high)
    near = overlaps.all(axis=1)
    if near.any() and outlines.cut_to_box(starts[near], ends[near], low, high)[2].any():
        return True
    return filled and point_in_path((x0 + x1) / 2, (y0 + y1) / 2, 0, path, None)


def get_path_collection_extents(
    master: Any, paths: list[Any], transforms: Any, offsets: Any, offset_transform: Any
) -> tuple[np.ndarray, np.ndarray]:
    """The corners of the box around all, and the least positive x and y."""
    offsets = affine_transform(offsets, offset_transform)
    count = max(len(paths), len(offsets))
    transforms = transforms if np.size(transforms) else [master]
    # A scatter plot repeats one shape many times, so each shape is placed only once.
    period = min(count, np.lcm(len(paths), len(transforms)))
    found = [np.empty((0, 2))]
    for i in range(period):
        shape = placed(paths[i % len(paths)], transforms[i % len(transforms)])
        points, codes = outlines.without_gaps(shape)
        shifts = offsets[np.arange(i, count, period) % len(offsets)]
        found.append((points[codes != CLOSE] + shifts[:, None]).reshape(-1, 2))
    points = np.vstack(found)
    points = points[np.isfinite(points).all(axis=1)]
    box = [points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)]
    return np.array(box), points.min(axis=0, initial=np.inf, where=points > 0)


def count_bboxes_overlapping_bbox(bbox: Any, bboxes: np.ndarray) -> int:
    if not np.size(bboxes):
        return 0
    low, high = np.sort(np.asarray(bbox), axis=0)
    apart = (bboxes.max(axis=1) <= low) | (bboxes.min(axis=1) >= high)
    return int((~apart.any(axis=1)).sum())


def is_sorted_and_has_non_nan(array: Any) -> bool:
    values = np.asarray(array, float)
    values = values[~np.isnan(values)]
    return len(values) > 0 and bool((values[1:] >= values[:-1]).all())
