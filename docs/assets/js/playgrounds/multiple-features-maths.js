// Descent from zero at half the largest safe rate, without taking the steps.

import { maxLearningRate } from "../kit/descent-maths.js";
import { bowl } from "../kit/line-maths.js";

/** @import { Examples } from "../kit/line-maths.js" */
/** @import { Point } from "../kit/numbers.js" */

const GOAL = 0.001; // of the distance at the start

/** @type {(examples: Examples, shift: number, divisor: number) => Examples} */
export const rescale = ({ x, y }, shift, divisor) => ({
  x: x.map((value) => (value - shift) / divisor),
  y,
});

/**
 * At this rate the first step lands on the valley's floor. Each later step multiplies
 * the way that is left by 1 - 1 / condition.
 * @param {Examples} examples
 */
export function descent(examples) {
  const { best, meanX, variance } = bowl(examples);
  const [w, b] = best;
  const meanSquare = variance + meanX ** 2;
  const steep = 2 / maxLearningRate(examples); // the larger of the bowl's two curvatures
  const condition = Math.max(steep ** 2 / variance, 1); // the curvatures multiply to variance
  const way = [w - (meanSquare * w + meanX * b) / steep, b - (meanX * w + b) / steep];
  const left = Math.hypot(...way) / Math.hypot(w, b);
  const more = left > GOAL ? Math.log(GOAL / left) / Math.log1p(-1 / condition) : 0;
  return { best, way, condition, steps: 1 + Math.ceil(more) };
}

/** @typedef {ReturnType<typeof descent>} Descent */

/** @type {(walk: Descent, steps: number) => Point} */
export function lineAfter({ best, way, condition }, steps) {
  if (steps === 0) return [0, 0];
  const factor = (1 - 1 / condition) ** (steps - 1);
  return [best[0] - factor * way[0], best[1] - factor * way[1]];
}

/** @type {(walk: Descent, steps: number) => number} */
export function percentLeft(walk, steps) {
  const [w, b] = lineAfter(walk, steps);
  return (100 * Math.hypot(walk.best[0] - w, walk.best[1] - b)) / Math.hypot(...walk.best);
}
