// The two update rules of the simultaneous-update lesson.

import { gradient } from "../kit/line-maths.js";

/** @import { Examples } from "../kit/line-maths.js" */
/** @import { Point } from "../kit/numbers.js" */

/**
 * The start and the end of every step, under each rule. The sequential rule moves w first.
 * @param {Examples} examples
 * @param {Point} start
 * @param {number} rate
 * @param {number} steps
 */
export function walks(examples, start, rate, steps) {
  const [simultaneous, sequential] = [false, true].map((seesNewW) => {
    const points = [start];
    for (let step = 0; step < steps; step++) {
      const [w, b] = points[step];
      const newW = w - rate * gradient(examples, [w, b])[0];
      points.push([newW, b - rate * gradient(examples, [seesNewW ? newW : w, b])[1]]);
    }
    return points;
  });
  return { simultaneous, sequential };
}

/**
 * A sequential walk with its corners: each step goes across, and then up or down.
 * @param {Point[]} points
 * @returns {Point[]}
 */
export const staircase = (points) =>
  points.flatMap((point, i) => (i ? [[point[0], points[i - 1][1]], point] : [point]));

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
