/** @typedef {[number, number]} Point */
/** @typedef {[number, number]} Span */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * A number as a textbook prints it. Never "NaN": what overflowed is "∞".
 * @param {number} value
 * @param {number} [decimals] left out: only as many as it has, up to four digits
 */
export function format(value, decimals) {
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  const size = Math.abs(value);
  let text =
    decimals === undefined ? String(Number(value.toPrecision(4))) : value.toFixed(decimals);
  if (size >= 1e6 || (decimals === undefined && size > 0 && size < 1e-4)) {
    const [digits, power] = value.toExponential(2).split("e");
    const raised = power
      .replace("+", "")
      .replace("-", "⁻")
      .replace(/\d/g, (d) => SUPERSCRIPTS[+d]);
    text = `${Number(digits)}×10${raised}`.replace(/^1×/, "");
  }
  return text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

/**
 * As a factor in a product, where a negative number needs brackets.
 * @param {number} value
 */
export const asFactor = (value) => (value < 0 ? `(${format(value)})` : format(value));

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const mean = (values) => sum(values) / values.length;

/** @param {number[]} values */
export const argmax = (values) => values.indexOf(Math.max(...values));

/**
 * @param {number} value
 * @param {Span} span
 */
export const clamp = (value, [low, high]) => Math.min(Math.max(value, low), high);

/**
 * Evenly spaced numbers, with both ends.
 * @param {Span} span
 * @param {number} count
 */
export const linspace = ([low, high], count) =>
  Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));

/**
 * @param {number[]} xs
 * @param {number[]} ys
 * @returns {Point[]}
 */
export const zip = (xs, ys) => xs.map((x, i) => [x, ys[i]]);

/**
 * Up to five round numbers inside the span.
 * @param {Span} span
 * @param {number} [smallest] the least distance between them
 */
export function ticks([low, high], smallest = 0) {
  const rough = Math.max((high - low) / 5, smallest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/**
 * Exact labels of at most `room` digits and signs. Where the ticks are longer, a power of ten
 * and then an offset move into `note`, for the axis's label.
 * @param {number[]} values evenly spaced
 * @param {number} room
 */
export function tickLabels(values, room) {
  /** @type {(value: number, digits?: number) => string} */
  const exact = (value, digits = 14) => `${Number(value.toPrecision(digits))}`.replace("-", "−");
  /** @param {number} offset */
  const scaled = (offset) => {
    const size = Math.max(...values.map((value) => Math.abs(value - offset)));
    const unit = 10 ** Math.floor(Math.log10(1.01 * size));
    const shift = offset ? ` ${offset < 0 ? "−" : "+"} ${exact(Math.abs(offset))}` : "";
    const texts = values.map((value) => exact((value - offset) / unit, offset ? 2 : 14));
    return { texts, note: ` (×${format(unit)}${shift})` };
  };
  const choices = [{ texts: values.map((value) => exact(value)), note: "" }, scaled(0)];
  /** @param {string} text */
  const fits = (text) => text.replace(".", "").length <= room && !text.includes("e");
  return choices.find(({ texts }) => texts.every(fits)) ?? scaled(values[0]);
}
