import { button, say, status } from "../dom.js";
import { group, readout, slider } from "../kit/controls.js";
import { clamp, format } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { cost, mixing, outvoted, split } from "./decision-trees-maths.js";

/** @import { Point, Span } from "../kit/numbers.js" */
/** @import { Bird } from "./decision-trees-maths.js" */
/** @typedef {{ box: Span[], birds: Bird[] }} Leaf its box has a span for each feature */

/** @type {Span[]} */
const WHOLE = [
  [30, 62],
  [165, 240],
];
const GOAL = 225;

/** @type {(birds: Bird[]) => Point[]} */
const places = (birds) => birds.map(([bill, flipper]) => [bill, flipper]);

/** @type {(leaf: Leaf) => Point[]} */
const outline = ({ box: [[left, right], [low, high]] }) => [
  [left, low],
  [right, low],
  [right, high],
  [left, high],
  [left, low],
];

/** @type {(leaf: Leaf, j: number, cut: number) => Leaf[]} */
function divide({ box, birds }, j, cut) {
  const edges = [box[j][0], clamp(cut, box[j]), box[j][1]];
  return split(birds, j, cut).map((side, i) => ({
    birds: side,
    box: box.map((span, axis) => (axis === j ? [edges[i], edges[i + 1]] : span)),
  }));
}

/** @type {(parent: Element, birds: Bird[]) => Plot} */
function penguinPlot(parent, birds) {
  const plot = new Plot(parent, {
    label: t("The penguins and your cuts"),
    x: { span: WHOLE[0], label: t("Bill length (mm)") },
    y: { span: WHOLE[1], label: t("Flipper length (mm)") },
    height: 270,
  });
  /** @type {[string, string, Point][]} */
  const kinds = [
    [t("Adelie"), "data", [36, 169]],
    [t("Chinstrap"), "contrast", [53, 172]],
    [t("Gentoo"), "optimum", [50, 236]],
  ];
  for (const [kind, [name, look, at]] of kinds.entries()) {
    plot.dots(look)(places(birds.filter((bird) => bird[2] === kind)));
    plot.text(look)(at, name);
  }
  return plot;
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {{ birds: Bird[], lowest: number }} */
  const { birds, lowest } = data;
  /** @type {Leaf[]} the most mixed first: that is the one to cut next */
  let leaves = [{ box: WHOLE, birds }];
  /** @type {Leaf[]} the two sides of the cut being tried, if there is one */
  let sides = [];

  const plot = penguinPlot(group(root, "plots"), birds);
  const kept = plot.lines("guide");
  const trying = plot.lines("model");
  const show = readout(root);
  const state = status(root);
  const ranges = [
    { label: t("Bill ≤"), min: 32, max: 60, step: 0.1, value: 36 },
    { label: t("Flipper ≤"), min: 170, max: 232, step: 1, value: 185 },
  ];
  for (const [j, range] of ranges.entries()) {
    slider(controls, { ...range, show: format }, (cut) => ask(j, cut));
  }
  const keep = button(controls, t("Keep this cut"), () => {
    if (!isUseful()) return;
    leaves = proposed().sort((a, b) => mixing(b.birds) - mixing(a.birds));
    sides = [];
    if (countRight(leaves) >= GOAL) done(2);
    draw();
  });

  const proposed = () => (sides.length ? [...sides, ...leaves.slice(1)] : leaves);
  const isUseful = () => sides.length > 0 && sides.every((side) => side.birds.length);
  /** @type {(all: Leaf[]) => number} */
  const countRight = (all) => birds.length - all.flatMap((leaf) => outvoted(leaf.birds)).length;
  /** @type {(all: Leaf[]) => number} */
  const impurity = (all) => cost(all.map((leaf) => leaf.birds));

  /** @type {(j: number, cut: number) => void} */
  function ask(j, cut) {
    sides = divide(leaves[0], j, cut);
    if (leaves.length === 1 && impurity(sides) < lowest + 0.005) done(1);
    draw();
  }

  function describe() {
    if (!mixing(leaves[0].birds)) return t("Every box now holds one species.");
    if (!sides.length) return t("The red box is the next to cut. Move a slider.");
    return isUseful() ? t("Keep this cut, or try another.") : t("This cut separates no birds.");
  }

  function draw() {
    kept(leaves.map(outline));
    trying((sides.length ? sides : [leaves[0]]).map(outline));
    keep.ariaDisabled = String(!isUseful());
    show(
      t("Impurity: {}", format(impurity(proposed()), 3)),
      t("{} of {} right", countRight(proposed()), birds.length),
      t("Cuts kept: {}", leaves.length - 1),
    );
    say(state, describe());
  }
  ask(1, ranges[1].value);
}
