import { say, status } from "../dom.js";
import { group, readout, slider } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { countRight, distance, nearest } from "./what-is-ml-maths.js";

/** @import { Point } from "../kit/numbers.js" */
/** @import { Bird } from "./what-is-ml-maths.js" */

/**
 * Each species has a shape as well as a colour: a regular polygon with this many corners.
 * @returns {Record<string, { name: string, look: string, corners: number, at: Point }>}
 */
const kinds = () => ({
  Adelie: { name: t("Adelie"), look: "data", corners: 10, at: [37, 23.5] },
  Chinstrap: { name: t("Chinstrap"), look: "contrast", corners: 3, at: [53, 23.5] },
  Gentoo: { name: t("Gentoo"), look: "optimum", corners: 4, at: [49, 11] },
});

/** @type {(bird: Bird, corners: number) => Point[]} */
const mark = ([length, depth], corners) =>
  Array.from({ length: corners + 1 }, (_, i) => {
    const angle = (Math.PI * (2 * i + 1)) / corners;
    return [length + 0.3 * Math.sin(angle), depth - 0.3 * Math.cos(angle)];
  });

/** @param {Element} parent */
function logbookPlot(parent) {
  // A millimetre is as long up as across, so that the nearest bird also looks nearest.
  const plot = new Plot(parent, {
    label: t("The logbook and your penguin"),
    x: { span: [31, 61], label: t("Bill length (mm)") },
    y: { span: [8, 26], label: t("Bill depth (mm)") },
    height: 203,
  });
  const clouds = Object.entries(kinds()).map(([species, { name, look, corners, at }]) => {
    const marks = plot.lines(`${look} filled thin`);
    const label = plot.text(look);
    /** @param {Bird[]} logbook */
    return (logbook) => {
      const birds = logbook.filter((bird) => bird[2] === species);
      marks(birds.map((bird) => mark(bird, corners)));
      label(at, birds.length ? name : "");
    };
  });
  /** @param {Bird[]} logbook */
  const draw = (logbook) => {
    for (const cloud of clouds) cloud(logbook);
  };
  return { plot, draw };
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {Point} */
  let bill = [37, 12]; // away from the others, so that the joining line shows
  /** @type {Bird[]} */
  let logbook = [];
  let right = 0;
  const { plot, draw } = logbookPlot(group(root, "plots"));
  const link = plot.lines("model");
  const penguin = plot.handle("model", t("Your penguin"), move);
  plot.onPick(move);
  const verdict = status(root);
  const show = readout(root);
  const range = { min: 1, max: data.training.length, step: 1, value: 20 };
  slider(controls, { ...range, label: t("Birds in the logbook"), show: String }, resize);

  /** @param {Point} to */
  function move(to) {
    bill = to;
    const bird = nearest(logbook, bill);
    penguin(bill);
    link([[bill, [bird[0], bird[1]]]]);
    say(verdict, t("The program says: {}", kinds()[bird[2]].name));
    show(
      t("Nearest bird: {} mm away", format(distance(bird, bill), 1)),
      t("Of {} other birds, it gets {} right", data.test.length, right),
    );
    if (bird[2] === "Chinstrap") done(1);
  }

  /** @param {number} size */
  function resize(size) {
    logbook = data.training.slice(0, size);
    right = countRight(logbook, data.test);
    draw(logbook);
    move(bill);
    if (logbook.every((bird) => bird[2] !== "Chinstrap")) done(2);
    if (right > 90) done(3);
  }
  resize(range.value);
}
