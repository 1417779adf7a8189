// A line among the food trucks, which the reader moves by its ends or by two sliders.

import { t } from "../words.js";
import { slider } from "./controls.js";
import { fitPlot, foodTruckAxes } from "./line-plots.js";
import { format } from "./numbers.js";

/** @import { Examples } from "./line-maths.js" */
/** @import { Point, Span } from "./numbers.js" */

const GRIPS = [3, 21]; // the populations at which the line can be held
/** @type {{ w: Span, b: Span }} */
export const SPANS = { w: [-1, 3], b: [-20, 12] };

/**
 * @param {{ plots: Element, controls: Element, examples: Examples, residuals: boolean }} parts
 * @param {(line: Point) => void} onChange
 * @returns {(line: Point) => void} moves the line, and calls onChange
 */
export function lineByHand({ plots, controls, examples, residuals }, onChange) {
  /** @type {Point} */
  let line = [0, 0];
  const fit = fitPlot(plots, foodTruckAxes());
  const grips = [t("Left end of the line"), t("Right end of the line")].map((label, end) =>
    fit.plot.handle("model", label, ([, height]) => {
      const pivot = GRIPS[1 - end];
      const held = line[0] * pivot + line[1];
      const w = (height - held) / (GRIPS[end] - pivot);
      move([w, held - w * pivot]);
    }),
  );
  const sliders = [t("Slope w"), t("Intercept b")].map((label, i) => {
    const [min, max] = i ? SPANS.b : SPANS.w;
    const options = { label, min, max, step: i ? 0.1 : 0.01, value: 0 };
    return slider(controls, { ...options, show: (value) => format(value, 2) }, (value) =>
      move(i ? [line[0], value] : [value, line[1]]),
    );
  });

  /** @param {Point} to */
  function move(to) {
    line = to;
    const [w, b] = line;
    fit.draw(examples, line, residuals);
    for (const [end, x] of GRIPS.entries()) grips[end]([x, w * x + b]);
    for (const [i, set] of sliders.entries()) set(line[i]);
    onChange(line);
  }
  return move;
}
