// Shift and divide a feature: the valley becomes a bowl, and the steps are counted.

import { say, status } from "../dom.js";
import { group, readout, slider, toggle, wantsLessMotion } from "../kit/controls.js";
import { bowl } from "../kit/line-maths.js";
import { mapPlot } from "../kit/line-plots.js";
import { format, linspace } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { descent, lineAfter, percentLeft, rescale } from "./multiple-features-maths.js";

/** @import { Point } from "../kit/numbers.js" */
/** @import { Descent } from "./multiple-features-maths.js" */
/** @typedef {[shift: number, divisor: number]} Ruler */

const LEVELS = [30, 100, 250];
const HEIGHT = 264; // gives the map's two spans the same scale
const STEPS_DRAWN = linspace([0, 20], 21);
const GLIDE_MS = 1200;
/** @type {Ruler} */
const RAW = [0, 1];

/** @type {(walk: Descent) => Point[]} */
const progress = (walk) =>
  linspace([0, 10], 151).map((power) => [10 ** power, percentLeft(walk, 10 ** power)]);

/** @param {number} condition */
function describe(condition) {
  if (condition < 1.5) return t("A round bowl: downhill points at the star.");
  if (condition < 10) return t("An oval bowl: descent takes a short detour.");
  if (condition < 1e5) return t("A narrow valley: descent creeps along it.");
  return t("A valley as thin as a line: descent stalls.");
}

/** @param {Element} parent */
function pathPlot(parent) {
  const map = mapPlot(parent, { w: [-37, 31], b: [-5, 51.9], height: HEIGHT });
  const [line, dots] = [map.plot.lines("path"), map.plot.dots("path")];
  map.plot.text("end")([-2, 0], t("from zero"));
  /** @type {(examples: import("../kit/line-maths.js").Examples, walk: Descent) => void} */
  return (examples, walk) => {
    const path = STEPS_DRAWN.map((steps) => lineAfter(walk, steps));
    map.draw(examples, LEVELS);
    line([path]);
    dots(path);
  };
}

/** @type {(parent: Element, unscaled: Descent) => (walk: Descent) => void} */
function progressPlot(parent, unscaled) {
  const plot = new Plot(parent, {
    label: t("Distance to the minimum after each step"),
    x: { span: [0.6, 1.5e10], label: t("Steps taken (log scale)"), log: true },
    y: { span: [-4, 112], label: t("Distance left (%)") },
    height: HEIGHT,
  });
  plot.lines("guide dashed")([progress(unscaled)]);
  plot.text("guide end")([1e7, 106], t("unscaled"));
  const [curve, arrival] = [plot.lines("path"), plot.dots("optimum", 4.5)];
  return (walk) => {
    curve([progress(walk)]);
    arrival([[walk.steps, 0]]);
  };
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, signal, data, done }) {
  const { meanX, variance } = bowl(data);
  /** @type {Ruler} */
  const standard = [meanX, Math.sqrt(variance)];
  let ruler = RAW;
  let goal = RAW; // where the ruler is, or is gliding to
  let frame = 0;
  signal.addEventListener("abort", () => cancelAnimationFrame(frame));

  const plots = group(root, "plots");
  const drawPath = pathPlot(plots);
  const drawProgress = progressPlot(plots, descent(data));
  const showSteps = readout(root);
  const sliders = [
    { label: t("Subtract"), min: 0, max: 4000, step: 10 },
    { label: t("Then divide by"), min: 1, max: 1500, step: 1 },
  ].map((options, i) =>
    slider(controls, { ...options, value: RAW[i], show: (value) => format(value, 0) }, (value) => {
      cancelAnimationFrame(frame);
      box.checked = false;
      settle(i ? [goal[0], value] : [value, goal[1]]);
    }),
  );
  const box = toggle(controls, t("Standardize"), (on) => glide(on ? standard : RAW));
  const state = status(root);

  /** @param {Ruler} to */
  function draw(to) {
    ruler = to;
    const examples = rescale(data, ...ruler);
    const walk = descent(examples);
    drawPath(examples, walk);
    drawProgress(walk);
    for (const [i, set] of sliders.entries()) set(ruler[i]);
    showSteps(t("Steps to the star: {}", walk.steps.toLocaleString("en")));
    return walk;
  }

  /** @param {Ruler} to */
  function settle(to) {
    goal = to;
    const { condition, steps } = draw(to);
    say(state, describe(condition));
    if (to === standard) done(1);
    if (steps < 3000 && to.some((value, i) => value === RAW[i])) done(2);
  }

  /** @param {Ruler} to */
  function glide(to) {
    goal = to;
    cancelAnimationFrame(frame);
    if (wantsLessMotion()) return settle(to);
    const [from, began] = [ruler, performance.now()];
    const advance = () => {
      const part = (performance.now() - began) / GLIDE_MS;
      if (part >= 1) return settle(to);
      // The shape changes fastest near the standard ruler, so move slowly there.
      const eased = to === standard ? 1 - (1 - part) ** 3 : part ** 3;
      draw([from[0] + eased * (to[0] - from[0]), from[1] + eased * (to[1] - from[1])]);
      frame = requestAnimationFrame(advance);
    };
    advance();
  }

  settle(RAW);
}
