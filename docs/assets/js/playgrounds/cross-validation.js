// See a score jump from shuffle to shuffle, and settle as more folds are averaged.

import { group, readout, slider } from "../kit/controls.js";
import { format, mean } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";

/** @import { Point, Span } from "../kit/numbers.js" */

/** @type {Span} */
const ERRORS = [2.2, 4.4];

/** @type {(fold: number, length: number) => Point[]} */
const bar = (fold, length) => [
  [0, fold - 0.3],
  [length, fold - 0.3],
  [length, fold + 0.3],
  [0, fold + 0.3],
];

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {number[][]} the RMSE of each fold, for each shuffle */
  const scores = data.scores;
  const counts = { shuffles: 1, folds: 1 };

  const plots = group(root, "plots");
  const newest = new Plot(plots, {
    label: t("The score of each fold in the newest shuffle"),
    x: { span: [0, 5], label: t("RMSE (mpg)") },
    y: { span: [0.5, 5.5], label: t("Fold held out") },
    height: 180,
  });
  const bars = newest.lines("contrast filled faint");
  const labels = scores[0].map(() => newest.text("contrast start"));
  const history = new Plot(plots, {
    label: t("The mean score of each shuffle"),
    x: { span: [0, scores.length + 1], label: t("Which shuffle") },
    y: { span: ERRORS, label: t("RMSE (mpg)") },
    height: 180,
  });
  const extremes = history.lines("guide dashed thin");
  const dots = history.dots("optimum", 3);
  const show = readout(root);

  /** @type {[keyof typeof counts, string, number][]} */
  const sliders = [
    ["shuffles", t("Shuffles"), scores.length],
    ["folds", t("Folds scored"), scores[0].length],
  ];
  for (const [key, label, max] of sliders) {
    slider(controls, { label, min: 1, max, step: 1, value: 1, show: String }, (value) => {
      counts[key] = value;
      draw();
    });
  }

  function draw() {
    const seen = scores.slice(0, counts.shuffles).map((row) => row.slice(0, counts.folds));
    const [last, means] = [seen[seen.length - 1], seen.map(mean)];
    const [low, high] = [Math.min(...means), Math.max(...means)];
    const spread = format(high - low, 2);
    bars(last.map((score, i) => bar(i + 1, score)));
    for (const [i, label] of labels.entries()) {
      label([(last[i] ?? 0) + 0.1, i + 1], i < last.length ? format(last[i], 2) : "");
    }
    dots(means.map((score, i) => [i + 1, score]));
    extremes([low, high].map((level) => history.x.span.map((x) => [x, level])));
    show(t("Newest score: {}", format(mean(last), 2)), t("Highest minus lowest: {}", spread));
    if (counts.folds === 1 && Number(spread) > 1.2) done(1);
    if (counts.shuffles >= 10 && Number(spread) < 0.15) done(2);
  }
  draw();
}
