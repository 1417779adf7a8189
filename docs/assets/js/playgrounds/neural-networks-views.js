// What a network of two features does, drawn over the plane.

import { group } from "../kit/controls.js";
import { linspace } from "../kit/numbers.js";
import { caption, picture } from "../kit/pictures.js";
import { Plot, SQUARE } from "../kit/plot.js";
import { t } from "../words.js";
import { leads, pushes } from "./neural-networks-maths.js";

/** @import { Point, Span } from "../kit/numbers.js" */
/** @import { Example, Network } from "./neural-networks-maths.js" */

/** @type {Span} */
const SPAN = [-2, 2];
const SIDE = 64;
const TILE_SIDE = 24;

/** @type {(side: number) => Point[]} row by row, from the top */
const grid = (side) => {
  const steps = linspace(SPAN, side);
  return steps.flatMap((y) => steps.map((x) => /** @type {Point} */ ([x, -y])));
};
const GRID = grid(SIDE);
const TILE_GRID = grid(TILE_SIDE);

/**
 * Short lines along which the values on GRID pass through zero.
 * @type {(values: Float64Array) => Point[][]}
 */
function zeroLines(values) {
  const lines = [];
  for (let i = 0; i < SIDE * (SIDE - 1); i++) {
    if (i % SIDE === SIDE - 1) continue;
    const square = [i, i + 1, i + 1 + SIDE, i + SIDE, i];
    /** @type {Point[]} */
    const crossings = [];
    for (let edge = 0; edge < 4; edge++) {
      const [from, to] = [square[edge], square[edge + 1]];
      if (values[from] > 0 === values[to] > 0) continue;
      const along = values[from] / (values[from] - values[to]);
      const [[x0, y0], [x1, y1]] = [GRID[from], GRID[to]];
      crossings.push([x0 + along * (x1 - x0), y0 + along * (y1 - y0)]);
    }
    if (crossings.length) lines.push(crossings);
  }
  return lines;
}

/**
 * The line along which a hidden unit switches on.
 * @type {(weights: number[], bias: number) => Point[]}
 */
function crease([w1, w2], bias) {
  const length = Math.hypot(w1, w2);
  const [x, y, distance] = [w1 / length, w2 / length, -bias / length];
  return [-3, 3].map((along) => [x * distance - y * along, y * distance + x * along]);
}

/** @type {(x: number[]) => Point[]} */
const triangle = ([x, y]) => [
  [x, y + 0.06],
  [x - 0.055, y - 0.04],
  [x + 0.055, y - 0.04],
  [x, y + 0.06],
];

/**
 * The points, over the two classes' regions.
 * @param {Element} parent
 */
export function regionsPlot(parent) {
  const frame = group(parent, "regions");
  const { canvas, paint } = picture(frame, SIDE);
  const plot = new Plot(frame, {
    label: t("The points, and the network's regions"),
    x: { span: SPAN, label: "x₁" },
    y: { span: SPAN, label: "x₂" },
    height: SQUARE,
  });
  const view = plot.svg.viewBox.baseVal;
  canvas.className = "";
  Object.assign(canvas.style, {
    left: `${(-100 * view.x) / view.width}%`,
    top: `${(-100 * view.y) / view.height}%`,
    width: `${(100 * plot.width) / view.width}%`,
    height: `${(100 * plot.height) / view.height}%`,
  });
  const creases = plot.lines("guide thin dashed");
  const boundary = plot.lines("model");
  const halos = plot.dots("halo", 5.5);
  const blue = plot.dots("data", 4);
  const ochre = plot.lines("contrast filled");
  /** @type {(network: Network, examples: Example[]) => void} */
  const draw = (network, examples) => {
    const lead = leads(network, GRID);
    paint(lead.map((score) => 0.36 * Math.tanh(score / 2))); // tanh: the gap in probability
    boundary(zeroLines(lead));
    creases(network[0].weights.map((weights, unit) => crease(weights, network[0].biases[unit])));
    halos(examples.map(({ x }) => [x[0], x[1]]));
    blue(examples.filter(({ y }) => y === 0).map(({ x }) => [x[0], x[1]]));
    ochre(examples.filter(({ y }) => y === 1).map(({ x }) => triangle(x)));
  };
  return { plot, draw };
}

/**
 * A tile for each hidden unit: how far it pushes each place towards one class.
 * @param {Element} parent
 */
export function unitTiles(parent) {
  const panel = group(parent);
  caption(panel, t("What each hidden unit adds"));
  const tiles = group(panel, "units");
  /** @type {ReturnType<typeof picture>[]} */
  const pictures = [];
  /** @param {Network} network */
  return (network) => {
    const units = network[0].biases.length;
    for (const { canvas } of pictures.splice(units)) canvas.remove();
    while (pictures.length < units) pictures.push(picture(tiles, TILE_SIDE));
    for (const [unit, { paint }] of pictures.entries()) {
      paint(pushes(network, unit, TILE_GRID).map((push) => 0.9 * Math.tanh(push / 4)));
    }
  };
}
