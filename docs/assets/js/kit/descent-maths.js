// Gradient descent on a line, as mlsteps.loops does it, and where to look to see it.

import { bowl, cost, gradient } from "./line-maths.js";
import { mean } from "./numbers.js";

/** @import { Examples } from "./line-maths.js" */
/** @import { Point, Span } from "./numbers.js" */
/** @typedef {{ line: Point, cost: number }} Visit */

const LEVELS = [0.004, 0.02, 0.08, 0.3, 1, 3, 8]; // above the lowest cost, in variances of y

/** @type {(examples: Examples, line: Point) => Visit} */
export const visit = (examples, line) => ({ line, cost: cost(examples, line) });

/** @type {(examples: Examples, line: Point, rate: number) => Point} */
export function descentStep(examples, line, rate) {
  const derivatives = gradient(examples, line);
  return [line[0] - rate * derivatives[0], line[1] - rate * derivatives[1]];
}

/**
 * The start, and the place after each step. It ends early if the cost would overflow.
 * @type {(examples: Examples, start: Point, rate: number, steps: number) => Visit[]}
 */
export function descend(examples, start, rate, steps) {
  const history = [visit(examples, start)];
  for (let step = 0; step < steps; step++) {
    const next = visit(examples, descentStep(examples, history[step].line, rate));
    if (!Number.isFinite(next.cost)) break;
    history.push(next);
  }
  return history;
}

/**
 * Descent converges at any positive rate below this: 2 over the largest eigenvalue.
 * @param {Examples} examples
 */
export function maxLearningRate({ x }) {
  const c = mean(x.map((xi) => xi * xi));
  return 4 / (c + 1 + Math.hypot(c - 1, 2 * mean(x)));
}

/**
 * A map that holds both the origin and the best line, whatever the examples' units.
 * `scale` is a typical size for a cost. x must have two different values.
 * @param {Examples} examples
 */
export function framing(examples) {
  const { best, lowest, variance } = bowl(examples);
  const { y } = examples;
  const scale = 2 * cost(examples, [0, y.every((yi) => yi === y[0]) ? 0 : mean(y)]) || 1;
  /** @type {(value: number, margin: number) => Span} */
  const around = (value, margin) => [Math.min(value, 0) - margin, Math.max(value, 0) + margin];
  return {
    w: around(best[0], Math.sqrt(scale / variance)),
    b: around(best[1], Math.sqrt(scale)),
    levels: LEVELS.map((level) => lowest + level * scale),
    lowest,
    scale,
  };
}
