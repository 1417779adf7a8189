import { mean } from "../kit/numbers.js";

/** @import { Examples } from "../kit/line-maths.js" */
/** @import { Point, Span } from "../kit/numbers.js" */

const LARGEST = 1e15;

/** @param {number[]} values */
const range = (values) => Math.max(...values) - Math.min(...values);

/**
 * Why descent cannot be shown on these examples, if it cannot.
 * @param {Examples} examples
 */
export function obstacle({ x, y }) {
  if (x.length < 2) return "few";
  if (range(x) === 0) return "constant";
  return [x, y].every(isDrawable) ? undefined : "extreme";
}

/** @param {number[]} values */
function isDrawable(values) {
  const size = Math.max(...values.map(Math.abs));
  return size === 0 || (size < LARGEST && (range(values) || size) > (1 + 1000 * size) / LARGEST);
}

/**
 * A span that holds the values, with room to add more.
 * @type {(values: number[]) => Span}
 */
export function spanOf(values) {
  if (!values.length || !isDrawable(values)) return [0, 10];
  const margin = 0.15 * (range(values) || Math.abs(values[0]) || 1);
  return [Math.min(...values) - margin, Math.max(...values) + margin];
}

/**
 * Zero too, where the first line lies, unless that would squash the values.
 * @param {number[]} values
 */
export const withZero = (values) =>
  range([0, ...values]) < 3 * range(values) ? [0, ...values] : values;

/** @param {number[]} x */
export function standardize(x) {
  const centre = mean(x);
  const spread = Math.sqrt(mean(x.map((xi) => (xi - centre) ** 2)));
  return { z: x.map((xi) => (xi - centre) / spread), centre, spread };
}

/**
 * A line fitted to standardized x, as a line in x itself.
 * @type {(line: Point, scaling: { centre: number, spread: number }) => Point}
 */
export const unscale = ([w, b], { centre, spread }) => [w / spread, b - (w / spread) * centre];

/**
 * With enough digits to predict from, even where x is a year or a timestamp.
 * @type {(line: Point, x: number[], names: string[]) => string}
 */
export function equation(line, x, names) {
  // In an exact fit, a term that should be 0 is left with the computer's rounding.
  const terms = [Math.abs(line[0]) * Math.max(...x.map(Math.abs)), Math.abs(line[1])];
  const [w, b] = line.map((value, i) => (terms[i] < 1e-12 * terms[1 - i] ? 0 : value));
  const digits = Math.min(4 + Math.round(Math.log10(1 + Math.abs(mean(x)) / range(x))), 16);
  /** @param {number} value */
  const size = (value) => Number(Math.abs(value).toPrecision(digits));
  return `${names[1]} = ${w < 0 ? "−" : ""}${size(w)} × ${names[0]} ${b < 0 ? "−" : "+"} ${size(b)}`;
}
