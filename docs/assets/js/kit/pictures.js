// Bars and small pictures, for the playgrounds of softmax and the networks.

import { element, say } from "../dom.js";
import { group } from "./controls.js";

/** @import { Span } from "./numbers.js" */

/** @type {(parent: Element, text: string) => HTMLElement} */
export const caption = (parent, text) =>
  parent.appendChild(element("div", { className: "caption" }, text));

/**
 * A percentage that never claims certainty.
 * @param {number} p
 */
export const percent = (p) => (p >= 0.995 ? ">99%" : p < 0.005 ? "<1%" : `${Math.round(100 * p)}%`);

/**
 * One bar a label. The highest is red.
 * @param {Element} parent
 * @param {string[]} labels
 * @param {(value: number) => string} show
 */
export function bars(parent, labels, show) {
  const row = group(parent, "bars");
  const columns = labels.map((label) => {
    const column = group(row);
    const text = group(column);
    const bar = group(column, "track").appendChild(element("i"));
    column.append(element("b", {}, label));
    return { column, text, bar };
  });
  /** @type {(values: number[], span: Span) => void} */
  return (values, [low, high]) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    for (const [i, { column, text, bar }] of columns.entries()) {
      bar.style.bottom = `${(100 * (Math.min(values[i], 0) - low)) / (high - low)}%`;
      bar.style.height = `${(100 * Math.abs(values[i])) / (high - low)}%`;
      column.classList.toggle("highest", values[i] === most && most > least);
      say(text, show(values[i]) || "\u00a0");
    }
  };
}

// Halfway between the two themes' blue and ochre, so that one painting suits both.
const BLUE = [30, 132, 190];
const OCHRE = [204, 146, 28];

/**
 * A square picture: blue for values up to 1, ochre for those down to −1, and clear for 0.
 * @param {Element} parent
 * @param {number} side in pixels
 */
export function picture(parent, side) {
  const properties = { className: "pixels", width: side, height: side, ariaHidden: "true" };
  const canvas = parent.appendChild(element("canvas", properties));
  const image = new ImageData(side, side);
  const bytes = image.data;
  /** @param {ArrayLike<number>} values row by row */
  const paint = (values) => {
    for (let i = 0; i < values.length; i++) {
      const colour = values[i] < 0 ? OCHRE : BLUE;
      for (let channel = 0; channel < 3; channel++) bytes[4 * i + channel] = colour[channel];
      bytes[4 * i + 3] = 255 * Math.abs(values[i]);
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  return { canvas, paint };
}
