import { say, status } from "../dom.js";
import { group, readout, slider } from "../kit/controls.js";
import { format, linspace, zip } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { predict, rmse } from "./overfitting-maths.js";

const DEGREES = linspace([1, 9], 9);
const DAY = linspace([1, 23], 145);

/**
 * A fit is judged by its validation error alone, whose lowest here is about 1.2 °C.
 * A poor fit overfits if it follows the training set more closely than the best one does.
 * @param {number} training
 * @param {number} validation
 */
function verdict(training, validation) {
  if (validation < 1.45) return t("A good fit: the validation error is low.");
  if (training < 0.5) return t("Overfitting: it follows the noise.");
  return t("Underfitting: the curve is too stiff.");
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const { scales, penalties, thetas, train, validation, truth } = data;
  let [degree, notch] = [1, 0];

  const plots = group(root, "plots");
  const fit = new Plot(plots, {
    label: t("The readings and the fitted curve"),
    x: { span: [-0.5, 24.5], label: t("Time of day (hours)") },
    y: { span: [4, 26], label: t("Temperature (°C)") },
    height: 210,
  });
  fit.lines("guide thin dashed")([zip(linspace([0, 24], truth.length), truth)]);
  fit.dots("contrast faint", 2)(zip(validation[0], validation[1]));
  const curve = fit.lines("model");
  fit.dots("data", 3.5)(zip(train[0], train[1]));

  const chart = new Plot(plots, {
    label: t("Both errors at every degree, for this penalty"),
    x: { span: [0.5, 9.5], label: t("Polynomial degree") },
    y: { span: [-0.2, 4.8], label: t("RMSE (°C)") },
    height: 210,
  });
  const cursor = chart.lines("guide thin");
  const sets = [
    { readings: train, line: chart.lines("data"), dot: chart.dots("data", 4.5) },
    {
      readings: validation,
      line: chart.lines("contrast dashed"),
      dot: chart.dots("contrast", 4.5),
    },
  ];
  chart.text("data end")([4.7, 4.55], `― ${t("training set")}`);
  chart.text("contrast start")([5.3, 4.55], `-- ${t("validation set")}`);

  const degrees = { label: t("Polynomial degree"), min: 1, max: 9, step: 1, value: degree };
  slider(controls, { ...degrees, show: format }, (value) => {
    degree = value;
    draw();
  });
  const notches = { label: t("Penalty λ"), min: 0, max: penalties.length - 1, step: 1, value: 0 };
  slider(controls, { ...notches, show: (value) => format(penalties[value]) }, (value) => {
    notch = value;
    draw();
  });
  const show = readout(root);
  const state = status(root);

  function draw() {
    const fits = thetas[notch];
    curve([DAY.map((hour) => [hour, predict(scales, fits[degree - 1], hour)])]);
    cursor([zip([degree, degree], [-0.2, 4.2])]);
    const [seen, unseen] = sets.map(({ readings, line, dot }) => {
      const errors = DEGREES.map((d) => rmse(scales, fits[d - 1], readings));
      line([zip(DEGREES, errors)]);
      dot([[degree, errors[degree - 1]]]);
      return Number(errors[degree - 1].toFixed(2)); // judge the number that is shown
    });
    show(
      t("Training error {} °C", format(seen, 2)),
      t("Validation error {} °C", format(unseen, 2)),
    );
    say(state, verdict(seen, unseen));
    if (seen === 0) done(1);
    if (degree === 9 && unseen < 1.3) done(2);
  }
  draw();
}
