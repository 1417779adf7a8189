// The polynomials of the overfitting lesson, whose parameters the lesson has already fitted.

import { mean } from "../kit/numbers.js";

/** @typedef {{ means: number[], deviations: number[] }} Scales of each power, in training */
/** @typedef {[hours: number[], temperatures: number[]]} Readings */

/** @type {(scales: Scales, theta: number[], hour: number) => number} */
export const predict = ({ means, deviations }, [intercept, ...weights], hour) =>
  weights.reduce(
    (sum, weight, j) => sum + (weight * ((hour / 12 - 1) ** (j + 1) - means[j])) / deviations[j],
    intercept,
  );

/** @type {(scales: Scales, theta: number[], readings: Readings) => number} */
export const rmse = (scales, theta, [hours, y]) =>
  Math.sqrt(mean(hours.map((hour, i) => (predict(scales, theta, hour) - y[i]) ** 2)));
