// The cost of a line, as mlsteps.loops computes it. A line is the point [w, b].

import { linspace, mean } from "./numbers.js";

/** @import { Point } from "./numbers.js" */
/** @typedef {{ x: number[], y: number[] }} Examples */

/** @type {(examples: Examples, line: Point) => number[]} */
const errors = ({ x, y }, [w, b]) => x.map((xi, i) => w * xi + b - y[i]);

/** @type {(examples: Examples, line: Point) => number} */
export const cost = (examples, line) => mean(errors(examples, line).map((e) => e * e)) / 2;

/** @type {(examples: Examples, line: Point) => Point} */
export function gradient(examples, line) {
  const each = errors(examples, line);
  return [mean(each.map((error, i) => error * examples.x[i])), mean(each)];
}

/**
 * The shape of the cost: its lowest point, and the mean and variance of x.
 * @param {Examples} examples
 */
export function bowl(examples) {
  const { x, y } = examples;
  const [meanX, meanY] = [mean(x), mean(y)];
  const variance = mean(x.map((xi) => (xi - meanX) ** 2));
  const w = mean(x.map((xi, i) => (xi - meanX) * (y[i] - meanY))) / variance;
  /** @type {Point} */
  const best = [w, meanY - w * meanX];
  return { best, lowest: cost(examples, best), meanX, variance };
}

/**
 * The lines whose cost is `level` form an exact ellipse.
 * @param {ReturnType<typeof bowl>} shape
 * @param {number} level
 * @returns {Point[]}
 */
export function contour({ best, lowest, meanX, variance }, level) {
  const radius = Math.sqrt(2 * (level - lowest));
  return linspace([0, 2 * Math.PI], 121).map((angle) => {
    const dw = (radius * Math.cos(angle)) / Math.sqrt(variance);
    return [best[0] + dw, best[1] + radius * Math.sin(angle) - meanX * dw];
  });
}
