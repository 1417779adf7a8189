// Turn pen strokes into 8 x 8 pixels that look like the data set's.
//
// Its digits were 32 x 32 bitmaps, counted in blocks of 4 x 4. Whatever the digit, they
// stand nearly upright in the middle, fill the height, are about 20 dots wide (a plain 1
// is narrower), and hold about the same amount of ink. So we straighten the drawing,
// stretch it to that box, and choose the pen that gives that much ink.

import { clamp, mean, sum } from "../kit/numbers.js";

/** @import { Point } from "../kit/numbers.js" */

const SIDE = 32;
const BLOCK = 4;
const WIDTH = 20;
const INK = 313; // the data's mean number of black dots
const MOST_STRETCH = 1.3; // any more would widen a 1 until it looks like a 3
const MOST_SLANT = 0.6;
const PEN_RADII = [1.5, 5.5];

/** @param {Point[]} points */
const bounds = (points) =>
  [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]).sort((a, b) => a - b);
    const [low, high] = [values[0], values[values.length - 1]];
    return { middle: (low + high) / 2, size: Math.max(high - low, 1e-6) };
  });

/**
 * Evenly spaced points along the strokes, so that the speed of the hand does not matter.
 * @param {Point[][]} strokes
 */
function traced(strokes) {
  const gap = Math.max(...bounds(strokes.flat()).map(({ size }) => size)) / 64;
  return strokes.flatMap(([first, ...rest]) => {
    const points = [first];
    for (const [toX, toY] of rest) {
      const [x, y] = points[points.length - 1];
      const gaps = Math.hypot(toX - x, toY - y) / gap;
      for (let i = 1; i <= gaps; i++) {
        points.push([x + ((toX - x) * i) / gaps, y + ((toY - y) * i) / gaps]);
      }
    }
    return points;
  });
}

/**
 * Slide the rows sideways until the best line through the points is vertical.
 * @type {(points: Point[]) => Point[]}
 */
function upright(points) {
  const meanY = mean(points.map(([, y]) => y));
  const spread = sum(points.map(([, y]) => (y - meanY) ** 2));
  const slope = sum(points.map(([x, y]) => x * (y - meanY))) / (spread || 1);
  const slant = clamp(slope, [-MOST_SLANT, MOST_SLANT]);
  return points.map(([x, y]) => [x - slant * (y - meanY), y]);
}

/**
 * The points' places in the bitmap, with room for a pen of this radius.
 * @type {(points: Point[], radius: number) => Point[]}
 */
function placed(points, radius) {
  const [across, down] = bounds(points);
  // Leaning towards the ink keeps a long crossbar from pushing the rest aside.
  const middleX = (across.middle + mean(points.map(([x]) => x))) / 2;
  const fitX = (WIDTH - 2 * radius) / across.size;
  const fitY = (SIDE - 2 * radius) / down.size;
  const scaleX = Math.min(fitX, MOST_STRETCH * fitY);
  const scaleY = Math.min(fitY, 2 * MOST_STRETCH * fitX);
  return points.map(([x, y]) => [
    SIDE / 2 + (x - middleX) * scaleX,
    SIDE / 2 + (y - down.middle) * scaleY,
  ]);
}

/**
 * The bitmap, row by row: 1 for ink.
 * @type {(points: Point[], radius: number) => number[]}
 */
function bitmap(points, radius) {
  const dots = Array(SIDE * SIDE).fill(0);
  for (const [x, y] of placed(points, radius)) {
    const bottom = Math.min(SIDE, y + radius);
    for (let row = Math.max(0, Math.floor(y - radius)); row < bottom; row++) {
      for (let column = Math.floor(x - radius); column < x + radius; column++) {
        const isUnderPen = (column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2 <= radius ** 2;
        if (isUnderPen) dots[row * SIDE + column] = 1;
      }
    }
  }
  return dots;
}

/**
 * 64 pixels from 0 to 1, row by row. The strokes may have any size and place.
 * @param {Point[][]} strokes with y growing downwards
 * @returns {number[]}
 */
export function toPixels(strokes) {
  const points = upright(traced(strokes));
  let [thin, thick] = PEN_RADII;
  for (let round = 0; round < 6; round++) {
    const radius = (thin + thick) / 2;
    if (sum(bitmap(points, radius)) < INK) thin = radius;
    else thick = radius;
  }
  const pixels = Array(64).fill(0);
  for (const [i, dot] of bitmap(points, (thin + thick) / 2).entries()) {
    const [row, column] = [Math.floor(i / SIDE / BLOCK), Math.floor((i % SIDE) / BLOCK)];
    pixels[(row * SIDE) / BLOCK + column] += dot / BLOCK ** 2;
  }
  return pixels;
}
