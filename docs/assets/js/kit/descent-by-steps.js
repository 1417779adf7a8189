// Choose a start, then walk downhill one step at a time, with each step's arithmetic.

import { element, say, status } from "../dom.js";
import { t } from "../words.js";
import { group, player, readout } from "./controls.js";
import { descentStep, maxLearningRate, visit } from "./descent-maths.js";
import { descentViews } from "./descent-views.js";
import { gradient } from "./line-maths.js";
import { asFactor, format } from "./numbers.js";

/** @import { Visit } from "./descent-maths.js" */
/** @import { Examples } from "./line-maths.js" */
/** @import { Point } from "./numbers.js" */
/** @import { Axis } from "./plot.js" */
/** @typedef {"start" | "fast" | "slow" | "bouncing" | "rising" | "converged" | "diverged" | "unfinished"} State */

const MOST_STEPS = 5000;
/** @type {State[]} */
const ENDS = ["converged", "diverged", "unfinished"];

/** @returns {Record<State, string>} */
const stateWords = () => ({
  start: t("At the start. The arrow is the first step."),
  fast: t("The cost is falling fast."),
  slow: t("Creeping: the cost falls only slowly."),
  bouncing: t("Bouncing across the valley: the cost hardly changes."),
  rising: t("The cost is rising."),
  converged: t("Converged: the cost is almost at its minimum."),
  diverged: t("Diverged: the learning rate is too large."),
  unfinished: t("Stopped after {} steps, short of the star.", MOST_STEPS),
});

/**
 * Whether the last step went back the way that the one before it came.
 * @param {Visit[]} history
 */
function turnsBack(history) {
  if (history.length < 3) return false;
  const [first, second, third] = history.slice(-3).map(({ line }) => line);
  const [w, b] = [0, 1].map((i) => (second[i] - first[i]) * (third[i] - second[i]));
  return w + b < 0;
}

/** @type {(history: Visit[], frame: { lowest: number, scale: number }) => State} */
function stateOf(history, { lowest, scale }) {
  const last = history.length - 1;
  const left = history[last].cost - lowest;
  if (left < 1e-7 * scale) return "converged";
  if (last === 0) return "start";
  if (left > 1e6 * (history[0].cost + scale)) return "diverged";
  if (last >= MOST_STEPS) return "unfinished";
  const kept = left / (history[last - 1].cost - lowest);
  if (kept > 1 + 1e-9) return "rising"; // by more than rounding
  if (kept < 0.98) return "fast";
  return turnsBack(history) ? "bouncing" : "slow";
}

/**
 * @param {Element} root
 * @param {Examples} examples x must have two different values
 * @param {{ axes: { x: Axis, y: Axis }, rate?: number, controls?: Element,
 *   onChange?: (history: Visit[], state: State) => void }} options
 *   `axes` are those of the examples; `rate` is about half the limit, unless given;
 *   the buttons go in `controls`, or else beside the cost curve
 * @returns {() => void} pauses
 */
export function descentBySteps(root, examples, options) {
  const { axes, rate = Number((maxLearningRate(examples) / 2).toPrecision(1)), onChange } = options;
  let history = [visit(examples, [0, 0])];
  const { map, panel, frame, draw: drawViews } = descentViews(root, examples, { axes });
  const arrow = map.arrow("contrast");
  const handle = map.handle("path", t("Where the walk starts"), startAt);
  map.onPick(startAt);
  const pause = player(options.controls ?? group(panel, "controls"), {
    step,
    draw,
    reset: () => history.splice(1),
    pace: (tick) => Math.min(Math.ceil(1.2 ** (tick - 6)), 100),
    interval: 90,
  });
  const show = readout(panel);
  const working = panel.appendChild(element("p", { className: "working" }));
  const said = status(panel);

  function step() {
    const going = () => !ENDS.includes(stateOf(history, frame));
    const { line } = history[history.length - 1];
    if (going()) history.push(visit(examples, descentStep(examples, line, rate)));
    return going();
  }

  /** @param {Point} start */
  function startAt(start) {
    pause();
    history = [visit(examples, /** @type {Point} */ (start.map((v) => Number(v.toPrecision(4)))))];
    draw();
  }

  function draw() {
    const { line, cost } = history[history.length - 1];
    const next = descentStep(examples, line, rate);
    const state = stateOf(history, frame);
    drawViews(history);
    handle(history[0].line);
    arrow(line, ENDS.includes(state) ? line : next);
    show(t("After step {}", history.length - 1), `J = ${format(cost)}`);
    const sums = gradient(examples, line).map((derivative, i) => {
      const move = `${format(rate)} × ${asFactor(derivative)}`;
      return `${"wb"[i]} := ${format(line[i])} − ${move} = ${format(next[i])}`;
    });
    say(working, [t("Next step: old value − α × derivative"), ...sums].join("\n"));
    say(said, stateWords()[state]);
    onChange?.(history, state);
  }
  draw();
  return pause;
}
