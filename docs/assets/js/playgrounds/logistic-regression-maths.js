// A logistic model of two features, described by where its boundary lies.

import { mean } from "../kit/numbers.js";

/** @import { Point } from "../kit/numbers.js" */

/**
 * @typedef {object} Model
 * @property {number} position the bill length at which the boundary crosses MIDDLE_DEPTH
 * @property {number} tilt how far the boundary moves right for each millimetre of depth
 * @property {number} sureness how much the score rises for each millimetre of length
 */

const MIDDLE_DEPTH = 18.5;

/** @type {(model: Model, depth: number, score: number) => number} */
export const lengthAt = ({ position, tilt, sureness }, depth, score) =>
  position + tilt * (depth - MIDDLE_DEPTH) + score / sureness;

/** @type {(model: Model, bills: Point[], labels: number[]) => { wrong: Point[], cost: number }} */
export function judge(model, bills, labels) {
  const scores = bills.map(([x, depth]) => model.sureness * (x - lengthAt(model, depth, 0)));
  return {
    wrong: bills.filter((_, i) => scores[i] >= 0 !== (labels[i] === 1)),
    cost: mean(scores.map((z, i) => Math.log1p(Math.exp(labels[i] ? -z : z)))),
  };
}
