// A matrix times a vector, a row at a time, beside the line that it stands for.

import { group, readout, slider } from "../kit/controls.js";
import { fitPlot } from "../kit/line-plots.js";
import { asFactor, format, zip } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";

/** @import { Point } from "../kit/numbers.js" */

/** The predictions that each task asks for. */
const GOALS = ["3,3,3", "1,3,5", "2,3.5,5"];

/** @type {(left: number, top: number) => Point[]} */
const square = (left, top) =>
  zip([left, left + 1, left + 1, left, left], [top, top, top - 1, top - 1, top]);

/**
 * A named grid of numbers, centred on height 0.
 * @param {Plot} plot
 * @param {{ name: string, look: string, left: number, rows: number, columns: number }} table
 * @returns {(numbers: number[], shadedRows: number[]) => void} takes the numbers row by row
 */
function grid(plot, { name, look, left, rows, columns }) {
  const shade = plot.lines("contrast filled faint thin");
  const cells = Array.from({ length: rows * columns }, (_, i) => {
    const row = Math.floor(i / columns);
    return { row, x: left + (i % columns), y: rows / 2 - row, write: plot.text("") };
  });
  plot.lines(look)(cells.map(({ x, y }) => square(x, y)));
  plot.text(look)([left + columns / 2, 1.85], name);
  return (numbers, shadedRows) => {
    shade(cells.filter(({ row }) => shadedRows.includes(row)).map(({ x, y }) => square(x, y)));
    for (const [i, { x, y, write }] of cells.entries()) {
      write([x + 0.5, y - 0.5], format(numbers[i]));
    }
  };
}

/** @param {Element} parent */
function productPlot(parent) {
  const plot = new Plot(parent, {
    label: t("The table times the parameters gives the predictions"),
    x: { span: [-0.1, 6.1], label: "" },
    y: { span: [-1.6, 2.2], label: "" },
    height: 190,
  });
  // Without axes, the picture needs no margins.
  plot.axes.remove();
  plot.svg.setAttribute("viewBox", `0 0 ${plot.width} ${plot.height}`);
  plot.text("")([2.5, 0], "@");
  plot.text("")([4.5, 0], "=");
  return [
    grid(plot, { name: "X", look: "data", left: 0, rows: 3, columns: 2 }),
    grid(plot, { name: "θ = (b, w)", look: "path", left: 3, rows: 2, columns: 1 }),
    grid(plot, { name: "Xθ", look: "model", left: 5, rows: 3, columns: 1 }),
  ];
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {number[]} */
  const xs = data.x;
  const state = { b: 1, w: 0.5, row: 3 };

  const plots = group(root, "plots");
  const [drawTable, drawTheta, drawResult] = productPlot(plots);
  const fit = fitPlot(plots, {
    x: { span: [0, 4], label: "x" },
    y: { span: [-2, 9], label: "y" },
    height: 190,
  });
  const chosen = fit.plot.dots("contrast faint", 9);
  fit.plot.dots("data", 5)(zip(xs, data.y));
  const marks = fit.plot.dots("model", 3);
  const show = readout(root);

  /** @type {[keyof typeof state, string, number, number, number][]} */
  const sliders = [
    ["b", t("Intercept b"), -2, 3, 0.5],
    ["w", t("Slope w"), -1, 3, 0.5],
    ["row", t("Row"), 1, 3, 1],
  ];
  for (const [key, label, min, max, step] of sliders) {
    slider(controls, { label, min, max, step, value: state[key], show: format }, (value) => {
      state[key] = value;
      draw();
    });
  }

  function draw() {
    const { b, w } = state;
    const i = state.row - 1;
    const predictions = xs.map((x) => b + w * x);
    const table = xs.flatMap((x) => [1, x]);
    drawTable(table, [i]);
    drawTheta([b, w], [0, 1]);
    drawResult(predictions, [i]);
    fit.draw(data, [w, b]);
    marks(zip(xs, predictions));
    chosen([[xs[i], predictions[i]]]);
    show(`1 × ${asFactor(b)} + ${xs[i]} × ${asFactor(w)} = ${format(predictions[i])}`);
    const task = GOALS.indexOf(predictions.join());
    if (task >= 0) done(task + 1);
  }
  draw();
}
