import { button, element, say, status } from "../dom.js";
import { group, readout, toggle } from "../kit/controls.js";
import { descentBySteps } from "../kit/descent-by-steps.js";
import { maxLearningRate } from "../kit/descent-maths.js";
import { bowl } from "../kit/line-maths.js";
import { format, zip } from "../kit/numbers.js";
import { t } from "../words.js";
import { equation, obstacle, spanOf, standardize, unscale, withZero } from "./own-data-maths.js";
import { pointEditor } from "./own-data-points.js";
import { tableBox } from "./own-data-table.js";

/** @import { Point } from "../kit/numbers.js" */
/** @import { Table } from "./own-data-table.js" */

const HIGHEST_RATE = 100;
const SETTLE = 80; // ms that a moved point rests before the rest is rebuilt, which is slow

/** @type {(values: number[], name: string) => import("../kit/plot.js").Axis} */
const axis = (values, name) => ({ span: spanOf(values), label: name });

/** @param {Point[]} points */
const columns = (points) => ({ x: points.map(([x]) => x), y: points.map(([, y]) => y) });

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const penguins = { names: [t("flipper (mm)"), t("mass (g)")], points: zip(data.x, data.y) };
  const obstacles = {
    few: t("A line needs at least two points. Paste two columns, or click on the plot."),
    constant: t("Every x is the same, so there is no slope to find."),
    extreme: t("These numbers are too large or too close together. Change their unit or origin."),
  };
  /** @type {Table} */
  let table = { ...penguins, account: "" };
  let names = ["x", "y"];
  let pause = () => {};
  let settling = 0;
  let followsLimit = false; // the rate is worked out anew when x changes, as its limit does

  const inputs = group(root, "plots");
  const [left, right] = [0, 1].map(() =>
    inputs.appendChild(element("div", { className: "panel" })),
  );
  const box = tableBox(left, penguins, (read) => {
    table = read;
    names = table.names.map((name) => name.replace(/(?<=.{24}).+/u, "…"));
    const { x, y } = columns(table.points);
    showPoints(table.points, { x: axis(x, names[0]), y: axis(y, names[1]) }, !table.isUnread);
    restart();
  });
  const showPoints = pointEditor(right, (points, isMoving) => {
    table = box.edit(points, isMoving);
    clearTimeout(settling);
    if (isMoving) settling = setTimeout(restart, SETTLE);
    else restart();
  });

  const scaling = toggle(controls, t("Standardize x"), restart);
  const rate = element("input", { type: "number", step: "any", value: "0.01" });
  rate.oninput = () => {
    followsLimit = false;
    restart();
  };
  const halve = button(controls, t("Half the limit"), () => {
    followsLimit = true;
    restart();
  });
  controls.append(element("label", { className: "field" }, t("The learning rate α"), rate));
  const playing = controls.appendChild(element("span", { className: "field" }));
  const trouble = status(root);
  const walk = root.appendChild(element("div", { className: "walk" }));

  /** The examples that descent sees, and how to turn its lines back into the table's units. */
  function prepared() {
    const { x, y } = columns(table.points);
    const ruler = scaling.checked ? standardize(x) : { z: x, centre: 0, spread: 1 };
    /** @param {Point} line */
    const inWords = (line) => equation(unscale(line, ruler), x, names);
    return { examples: { x: ruler.z, y }, inWords };
  }

  function restart() {
    clearTimeout(settling);
    pause();
    walk.replaceChildren();
    playing.replaceChildren();
    const reason = obstacle(columns(table.points));
    halve.disabled = Boolean(reason);
    if (reason) return say(trouble, table.isUnread ? "" : obstacles[reason]);
    const { examples, inWords } = prepared();
    if (followsLimit) rate.value = `${Number((maxLearningRate(examples) / 2).toPrecision(2))}`;
    const alpha = rate.valueAsNumber;
    const usable = alpha > 0 && alpha <= HIGHEST_RATE;
    say(trouble, usable ? "" : t("Type a learning rate above 0, and at most {}.", HIGHEST_RATE));
    readout(walk)(t("Largest stable learning rate: {}", format(maxLearningRate(examples))));
    if (!usable) return;
    const label = scaling.checked ? t("{}, standardized", names[0]) : names[0];
    const views = walk.appendChild(element("div"));
    const showLines = readout(walk);
    const best = t("Best line: {}", inWords(bowl(examples).best));
    pause = descentBySteps(views, examples, {
      axes: { x: axis(examples.x, label), y: axis(withZero(examples.y), names[1]) },
      rate: alpha,
      controls: playing,
      onChange(history, state) {
        showLines(t("Line so far: {}", inWords(history[history.length - 1].line)), best);
        if (state === "converged" && history.length > 1)
          done(table.points === penguins.points ? 1 : 2);
      },
    });
  }
  box.showExample();
}
