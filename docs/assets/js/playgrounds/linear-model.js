import { say, status } from "../dom.js";
import { group, readout } from "../kit/controls.js";
import { lineByHand } from "../kit/line-by-hand.js";
import { format } from "../kit/numbers.js";
import { t } from "../words.js";

const NEW_CITY = 7;
const LEVEL = 0.025; // a slope that looks like none

/** @param {number} w */
function trend(w) {
  if (Math.abs(w) < LEVEL) return t("The line is about level: population hardly matters.");
  return w > 0
    ? t("The line rises: more people, more profit.")
    : t("The line falls: more people, less profit.");
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const plots = group(root, "plots");
  const show = readout(root);
  const state = status(root);
  const move = lineByHand({ plots, controls, examples: data, residuals: false }, ([w, b]) => {
    const profit = w * NEW_CITY + b;
    show(
      `f(x) = ${format(w, 2)}x ${b < 0 ? "−" : "+"} ${format(Math.abs(b), 2)}`,
      t("Dollars per extra person: {}", format(w, 2)),
      t("New city: f({}) = {}", NEW_CITY, format(profit, 2)),
    );
    say(state, trend(w));
    if (Math.abs(w) < LEVEL && Math.abs(profit - 5) < 0.3) done(1);
    if (Math.abs(w - 1.5) < 0.045 && Math.abs(profit - 4.5) < 0.3) done(2);
  });
  move([1, 8]);
}
