import { say, status } from "../dom.js";
import { group, readout, slider } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { Plot, SQUARE } from "../kit/plot.js";
import { t } from "../words.js";
import { kurtosis, turn, weights } from "./cocktail-party-maths.js";
import { listener } from "./cocktail-party-sound.js";

/** @import { Point } from "../kit/numbers.js" */

const ALONE = 0.04; // a voice that correlates less than this with y₁ is as good as gone
const MOSTLY = 0.9;

/** @param {number[]} likeness how closely y₁ follows the story, and the cards */
function describe([story, cards]) {
  if (story < ALONE) return t("Only the cards are left.");
  if (cards < ALONE) return t("Only the story is left.");
  if (cards > MOSTLY) return t("Mostly the cards.");
  if (story > MOSTLY) return t("Mostly the story.");
  return t("Both voices at once.");
}

/**
 * @param {Element} parent
 * @param {{ cloud: Point[], arms: Point[] }} data each arm is a voice's direction
 */
function cloudPlot(parent, { cloud, arms }) {
  const plot = new Plot(parent, {
    label: t("The whitened cloud, rotated"),
    x: { span: [-9, 9], label: t("y₁ (what you hear)") },
    y: { span: [-9, 9], label: "y₂" },
    height: SQUARE,
  });
  plot.lines("model thin dashed")([plot.y.span.map((y) => [0, y])]);
  const dots = plot.dots("data", 1.7);
  const lines = plot.lines("guide thin");
  const labels = arms.map(() => plot.text(""));
  /** @param {number} angle */
  return (angle) => {
    /** @type {(arm: Point, length: number) => Point} */
    const along = ([u1, u2], length) => turn([length * u1, length * u2], angle);
    dots(cloud.map((point) => turn(point, angle)));
    lines(arms.map((arm) => [along(arm, -6), along(arm, 6)]));
    for (const [i, name] of [t("story"), t("cards")].entries())
      labels[i](along(arms[i], 7.5), name);
  };
}

/** @param {Element} parent */
function kurtosisPlot(parent) {
  const plot = new Plot(parent, {
    label: t("The kurtosis at each angle that you have tried"),
    x: { span: [-5, 185], label: t("Rotation (degrees)") },
    y: { span: [0, 30], label: t("Kurtosis of y₁") },
    height: 190,
  });
  const [trail, here] = [plot.dots("path", 1.5), plot.dots("model", 5)];
  /** @type {Map<number, number>} */
  const tried = new Map();
  /** @param {Point} point */
  return (point) => {
    trail([...tried.set(...point)]);
    here([point]);
  };
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, signal, data, done }) {
  const plots = group(root, "plots");
  plots.style.alignItems = "end";
  const [drawCloud, drawKurtosis] = [cloudPlot(plots, data), kurtosisPlot(plots)];
  const range = { label: t("Angle φ"), min: 0, max: 180, step: 1, value: 0 };
  slider(controls, { ...range, show: (angle) => `${angle}°` }, move);
  const mix = listener(controls, data.rate, signal);
  const state = status(root);
  const show = readout(root);

  /** @param {number} angle */
  function move(angle) {
    const spikiness = kurtosis(data.moments, angle);
    /** @type {number[]} */
    const likeness = data.arms.map((/** @type {Point} */ arm) => Math.abs(turn(arm, angle)[0]));
    const [story, cards] = likeness;
    drawCloud(angle);
    drawKurtosis([angle, spikiness]);
    mix(weights(data.whitening, angle));
    show(
      `K = ${format(spikiness, 1)}`,
      t("Correlation: story {}, cards {}", format(story, 2), format(cards, 2)),
    );
    say(state, describe(likeness));
    if (cards < ALONE) done(1);
    if (story < ALONE) done(2);
  }
  move(range.value);
}
