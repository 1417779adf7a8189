"""Stands in for matplotlib._image, which scales an image to the pixels that show it."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

(
    NEAREST, BILINEAR, BICUBIC, SPLINE16, SPLINE36, HANNING, HAMMING, HERMITE, KAISER,
    QUADRIC, CATROM, GAUSSIAN, BESSEL, MITCHELL, SINC, LANCZOS, BLACKMAN,
) = range(17)  # fmt: skip

Curve = Callable[[np.ndarray], np.ndarray]


def pieces(*polynomials: list[float]) -> Curve:
    """One polynomial from 0 to 1, the next from 1 to 2, and so on."""
    return lambda x: np.choose(
        x.astype(int), [np.polyval(p, x % 1) for p in polynomials], mode="clip"
    )


def jinc(x: np.ndarray) -> np.ndarray:
    """In proportion to J1(pi x) / x, by Poisson's integral for the Bessel function."""
    angles = np.linspace(0, np.pi, 32)
    return np.cos(np.pi * x[..., None] * np.cos(angles)) @ np.sin(angles) ** 2


def kernel(interpolation: int, radius: float) -> tuple[float, Curve]:
    """How far a filter reaches, and its weight at each distance."""
    r = max(radius, 2)
    kernels: dict[int, tuple[float, Curve]] = {
        BILINEAR: (1, pieces([-1, 1])),
        BICUBIC: (2, pieces([3, -6, 0, 4], [-1, 3, -3, 1])),
        SPLINE16: (2, pieces([15, -27, -3, 15], [-5, 12, -7, 0])),
        SPLINE36: (
            3,
            pieces([247, -453, -3, 209], [-114, 270, -156, 0], [19, -45, 26, 0]),
        ),
        HANNING: (1, lambda x: 1 + np.cos(np.pi * x)),
        HAMMING: (1, lambda x: 0.54 + 0.46 * np.cos(np.pi * x)),
        HERMITE: (1, pieces([2, -3, 0, 1])),
        KAISER: (1, lambda x: np.i0(6.33 * np.sqrt(1 - x**2))),
        QUADRIC: (1.5, lambda x: np.where(x < 0.5, 0.75 - x**2, (x - 1.5) ** 2 / 2)),
        CATROM: (2, pieces([3, -5, 0, 2], [-1, 2, -1, 0])),
        GAUSSIAN: (2, lambda x: np.exp(-2 * x**2)),
        BESSEL: (4, jinc),
        MITCHELL: (2, pieces([21, -36, 0, 16], [-7, 15, -9, 1])),
        SINC: (r, np.sinc),
        LANCZOS: (r, lambda x: np.sinc(x) * np.sinc(x / r)),
        BLACKMAN: (
            r,
            lambda x: np.sinc(x) * np.polyval([0.16, 0.5, 0.34], np.cos(np.pi * x / r)),
        ),
    }
    return kernels[interpolation]


def filtered_rows(
    data: np.ndarray, places: np.ndarray, stretch: float, reach: float, curve: Curve
) -> np.ndarray:
    """A row for each place, blended from the rows near it. The edges are mirrors."""
    half = int(np.ceil(reach * stretch))
    rows = np.floor(places - 0.5).astype(int)[:, None] + np.arange(1 - half, half + 1)
    distance = abs(rows + 0.5 - places[:, None]) / stretch
    weights = np.where(distance < reach, curve(np.minimum(distance, reach)), 0)
    weights /= weights.sum(axis=1, keepdims=True)
    rows %= 2 * len(data)
    rows = np.minimum(rows, 2 * len(data) - 1 - rows)
    shape = (-1,) + (1,) * (data.ndim - 1)
    taps = zip(rows.T, weights.T, strict=True)
    return functools.reduce(np.add, (data[r] * w.reshape(shape) for r, w in taps))


def resample(
    data: np.ndarray,
    out: np.ndarray,
    transform: Any,
    interpolation: int = NEAREST,
    resample: bool = False,
    alpha: float = 1,
    norm: bool = False,
    radius: float = 1,
) -> None:
    """An image that is turned or warped takes the nearest pixel, whatever is asked."""
    data, inverse = np.asarray(data), transform.inverted()
    y, x = np.ogrid[0.5 : out.shape[0], 0.5 : out.shape[1]]
    (xx, xy, x0), (yx, yy, y0), _ = inverse.get_affine().get_matrix()
    is_upright = transform.is_affine and xy == yx == 0
    if is_upright:
        x, y = xx * x + x0, yy * y + y0
    else:
        centres = np.stack(np.broadcast_arrays(x, y), axis=-1).reshape(-1, 2)
        x, y = inverse.transform(centres).T.reshape(2, *out.shape[:2])
    height, width = data.shape[:2]
    # A pixel is painted if the image covers any of it.
    dx, dy = (abs(xx) * 0.499, abs(yy) * 0.499) if is_upright else (0, 0)
    covered = (x >= -dx) & (x < width + dx) & (y >= -dy) & (y < height + dy)
    if is_upright and interpolation != NEAREST:
        scaled, shape = data, kernel(interpolation, radius)
        for places, step in ((y, yy), (x, xx)):
            stretch = max(abs(step), 1) if resample else 1
            scaled = filtered_rows(scaled, places.ravel(), stretch, *shape)
            scaled = scaled.swapaxes(0, 1)
        if data.ndim == 3:  # some filters overshoot
            scaled = scaled.clip(0, 255 if data.dtype == np.uint8 else 1)
    else:
        rows = np.nan_to_num(y).clip(0, height - 1).astype(int)
        scaled = data[rows, np.nan_to_num(x).clip(0, width - 1).astype(int)]
    if data.ndim == 3 and alpha != 1:
        scaled = scaled * [1, 1, 1, alpha]
    np.copyto(out, scaled, "unsafe", covered[..., None] if out.ndim == 3 else covered)
