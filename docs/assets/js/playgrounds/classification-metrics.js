// Slide a threshold through the tumours, and trade missed cancers for false alarms.

import { group, readout, slider } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";

/** @import { Point } from "../kit/numbers.js" */

// Multiples of this number leave evenly scattered fractions, which keep the dots apart.
const GOLDEN_RATIO = 1.618034;

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => (whole ? `${format((100 * part) / whole, 0)}%` : "–");

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {{ p: number[], labels: number[] }} */
  const { p, labels } = data;
  /** @type {Point[]} */
  const tumours = p.map((chance, i) => [chance, labels[i] + 0.6 * ((i * GOLDEN_RATIO) % 1) - 0.3]);
  const [benign, malignant] = [0, 1].map((label) => tumours.filter((_, i) => labels[i] === label));

  const plot = new Plot(group(root, "plots"), {
    label: t("The tumours, by their predicted probability of cancer"),
    x: { span: [-0.03, 1.03], label: t("Predicted probability of cancer") },
    y: { span: [-0.7, 1.85], label: t("Label y: 0 benign, 1 malignant") },
    height: 250,
  });
  const halos = plot.dots("model faint", 4.5);
  plot.dots("data", 2)(benign);
  plot.dots("contrast", 2)(malignant);
  const line = plot.lines("model");
  const [missedText, foundText] = [plot.text("model start"), plot.text("contrast end")];
  const [clearedText, alarmsText] = [plot.text("data start"), plot.text("model end")];
  const show = readout(root);

  /** @param {number} threshold */
  function draw(threshold) {
    const missed = malignant.filter(([chance]) => chance < threshold);
    const alarms = benign.filter(([chance]) => chance >= threshold);
    const [found, cleared] = [malignant.length - missed.length, benign.length - alarms.length];
    halos([...missed, ...alarms]);
    line([plot.y.span.map((height) => [threshold, height])]);
    missedText([0, 1.5], t("missed: {}", missed.length));
    foundText([1, 1.5], t("found: {}", found));
    clearedText([0, 0.5], t("cleared: {}", cleared));
    alarmsText([1, 0.5], t("false alarms: {}", alarms.length));
    show(
      t("Right answers: {}", percent(found + cleared, p.length)),
      t("Cancers found: {}", percent(found, malignant.length)),
      t("Alarms that are right: {}", percent(found, found + alarms.length)),
    );
    if (missed.length <= 7 && alarms.length < 100) done(1);
    if (alarms.length <= 1 && found >= 50) done(2);
  }

  const options = { label: t("Threshold"), min: 0, max: 1, step: 0.01, value: 0.5 };
  slider(controls, { ...options, show: (value) => format(value, 2) }, draw);
  draw(options.value);
}
