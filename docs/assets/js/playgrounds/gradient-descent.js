import { descentBySteps } from "../kit/descent-by-steps.js";
import { bowl } from "../kit/line-maths.js";
import { foodTruckAxes } from "../kit/line-plots.js";

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const { best } = bowl(data);
  descentBySteps(root, data, {
    axes: foodTruckAxes(),
    rate: 0.01,
    controls,
    onChange(history, state) {
      if (history[1]?.line.every((value, i) => value < history[0].line[i])) done(1);
      if (state === "converged" && history[history.length - 1].line[1] < best[1]) done(2);
    },
  });
}
