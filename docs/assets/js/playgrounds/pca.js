import { say, status } from "../dom.js";
import { group, readout, slider } from "../kit/controls.js";
import { format, linspace } from "../kit/numbers.js";
import { Plot, SQUARE } from "../kit/plot.js";
import { t } from "../words.js";
import { project } from "./pca-maths.js";

/** @import { Point } from "../kit/numbers.js" */

const NEAR = 0.002; // of the total variance: about two degrees either way

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {Point[]} */
  const points = data.points;
  const variances = linspace([0, 180], 181).map((angle) => project(points, angle).kept);
  const [least, most] = [Math.min(...variances), Math.max(...variances)];

  // A millimetre is as long up as across, so that right angles look right.
  const plot = new Plot(group(root, "plots"), {
    label: t("The penguins and an axis through their mean"),
    x: { span: [-35, 35], label: t("Flipper length − mean (mm)") },
    y: { span: [-35, 35], label: t("Bill length − mean (mm)") },
    height: SQUARE,
  });
  const gaps = plot.lines("guide thin faint");
  plot.dots("data faint")(points);
  const axis = plot.lines("model thin");
  const shadows = plot.dots("model", 2);
  const show = readout(root);
  const state = status(root);
  const range = { label: t("Angle of the axis"), min: 0, max: 180, step: 1, value: 60 };
  slider(controls, { ...range, show: (angle) => `${angle}°` }, turn);

  /** @param {number} angle */
  function turn(angle) {
    const { u, landed, kept, lost } = project(points, angle);
    const total = kept + lost;
    gaps(points.map((point, i) => [point, landed[i]]));
    axis([[-60, 60].map((z) => [z * u[0], z * u[1]])]);
    shadows(landed);
    show(
      t("Kept: {} mm² ({}%)", format(kept, 1), format((100 * kept) / total, 1)),
      t("Lost: {} mm²", format(lost, 1)),
    );
    const [isBest, isWorst] = [most - kept, kept - least].map((gap) => gap < NEAR * total);
    if (isBest) done(1);
    if (isWorst) done(2);
    if (isBest) say(state, t("The axis runs along the cloud."));
    else say(state, isWorst ? t("The axis runs across the cloud.") : t("Turn the axis."));
  }
  turn(range.value);
}
