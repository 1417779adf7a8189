// Drag the line and its point on the map moves, and the reverse.

import { group, readout } from "../kit/controls.js";
import { lineByHand, SPANS } from "../kit/line-by-hand.js";
import { cost } from "../kit/line-maths.js";
import { mapPlot } from "../kit/line-plots.js";
import { format } from "../kit/numbers.js";
import { t } from "../words.js";

const LEVELS = [5, 7, 12, 30, 60, 150, 300];

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const plots = group(root, "plots");
  const move = lineByHand({ plots, controls, examples: data, residuals: true }, (line) => {
    // The tasks judge the numbers as they are shown.
    const [w, score] = [line[0], cost(data, line)].map((value) => Number(value.toFixed(2)));
    point(line);
    show(`J = ${format(score, 2)}`);
    if (score < 4.6) done(1);
    if (w >= 1.6 && score < 7) done(2);
  });
  const show = readout(controls); // beside the sliders, so that it stays in view on a phone
  const map = mapPlot(plots, SPANS);
  map.draw(data, LEVELS);
  map.plot.onPick(move);
  const point = map.plot.handle("model", t("The line's slope and intercept"), move);
  move([0, 0]);
}
