// Place a decision boundary by hand, and see the mistakes and the log loss.

import { group, readout, slider } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { judge, lengthAt } from "./logistic-regression-maths.js";

/** @import { Point, Span } from "../kit/numbers.js" */

/** @type {Span} */
const DEPTHS = [15, 22.5];
const SCORE_AT_90_PERCENT = Math.log(9);

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {{ bills: Point[], labels: number[] }} */
  const { bills, labels } = data;
  const model = { position: 41, tilt: 0, sureness: 0.6 };

  const plot = new Plot(group(root, "plots"), {
    label: t("Two species of penguin, and a boundary between them"),
    x: { span: [31, 59], label: t("Bill length (mm)") },
    y: { span: DEPTHS, label: t("Bill depth (mm)") },
    height: 260,
  });
  const halos = plot.dots("model faint", 6);
  plot.dots("data")(bills.filter((_, i) => !labels[i]));
  plot.dots("contrast")(bills.filter((_, i) => labels[i]));
  const [band, boundary] = [plot.lines("guide dashed"), plot.lines("model")];
  plot.text("data start")([31.5, 22.1], t("Adelie"));
  plot.text("contrast end")([58.8, 22.1], t("Chinstrap"));
  const show = readout(root);

  /** @type {[keyof typeof model, string, number, number][]} */
  const sliders = [
    ["position", t("Position"), 38, 50],
    ["tilt", t("Tilt"), -2, 4],
    ["sureness", t("Sureness"), 0.2, 8],
  ];
  for (const [key, label, min, max] of sliders) {
    const options = { label, min, max, step: 0.1, value: model[key] };
    slider(controls, { ...options, show: (value) => format(value, 1) }, (value) => {
      model[key] = value;
      draw();
    });
  }

  /** @type {(score: number) => Point[]} */
  const lineAt = (score) => DEPTHS.map((depth) => [lengthAt(model, depth, score), depth]);

  function draw() {
    const { wrong, cost } = judge(model, bills, labels);
    const shownCost = format(cost, 3);
    halos(wrong);
    boundary([lineAt(0)]);
    band([lineAt(-SCORE_AT_90_PERCENT), lineAt(SCORE_AT_90_PERCENT)]);
    show(t("Misnamed: {} of {}", wrong.length, bills.length), `J = ${shownCost}`);
    if (wrong.length <= 6) done(1);
    if (Number(shownCost) < 0.07) done(2);
  }
  draw();
}
