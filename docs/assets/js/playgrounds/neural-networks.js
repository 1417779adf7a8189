import { button, element, say } from "../dom.js";
import { group, readout, slider, wantsLessMotion } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { t } from "../words.js";
import { descend, judge, randomNetwork } from "./neural-networks-maths.js";
import { corners, ring, spiral } from "./neural-networks-patterns.js";
import { regionsPlot, unitTiles } from "./neural-networks-views.js";

/** @import { Point } from "../kit/numbers.js" */
/** @import { Plot } from "../kit/plot.js" */

const RATE = 0.3;
const MOST_STEPS = 6000; // in one run
const LOW_COST = 0.01; // a run ends here
const nothing = () => [];

/**
 * A menu whose options each carry a value.
 * @template Value
 * @param {Element} parent
 * @param {string} label
 * @param {[string, Value][]} options
 * @param {(value: Value) => void} onChange
 */
function menu(parent, label, options, onChange) {
  const select = element("select", { ariaLabel: label });
  select.append(...options.map(([name]) => element("option", {}, name)));
  select.onchange = () => onChange(options[select.selectedIndex][1]);
  group(parent, "field").append(select);
}

/**
 * Points are placed by a click or a tap, or by Enter at a cursor that the arrow keys move.
 * @type {(plot: Plot, place: (point: Point) => void) => void}
 */
function onPlace(plot, place) {
  /** @type {Point} */
  let at = [0, 0];
  const cursor = plot.handle("path", t("Cursor: Enter places a point"), (to) => {
    at = to;
    cursor(at);
  });
  cursor(at);
  plot.onPick(place);
  plot.svg.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    place(at);
  });
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, signal, data, done }) {
  let pattern = ring;
  let examples = pattern();
  let units = 6;
  let network = randomNetwork(units);
  let [brush, steps, stepsThisRun, frame] = [0, 0, 0, 0];
  let isPaused = false; // by the reader, who then wants no change to start the training

  const plots = group(root, "plots network");
  const { plot, draw: drawRegions } = regionsPlot(plots);
  const drawUnits = unitTiles(plots);
  const show = readout(root);
  onPlace(plot, (x) => {
    examples.push({ x, y: brush });
    changed();
  });
  /** @type {[string, typeof ring][]} */
  const patterns = [
    [t("Ring"), ring],
    [t("Corners"), corners],
    [t("Spiral"), spiral],
    [t("Our penguins"), () => [...data.birds]],
    [t("Empty"), nothing],
  ];
  menu(controls, t("Ready-made points"), patterns, (chosen) => {
    pattern = chosen;
    examples = pattern();
    restart();
  });
  const brushes = [t("Add ● blue"), t("Add ▲ ochre")];
  const brushButton = button(controls, brushes[brush], () => {
    brush = 1 - brush;
    say(brushButton, brushes[brush]);
  });
  const range = { min: 1, max: 12, step: 1, value: units };
  slider(controls, { ...range, label: t("Hidden units"), show: String }, (count) => {
    units = count;
    restart();
  });
  const train = button(controls, t("Train"), () => {
    isPaused = frame !== 0;
    if (isPaused) stop();
    else run();
    draw();
  });
  button(controls, t("New start"), restart);
  signal.addEventListener("abort", stop);

  function restart() {
    network = randomNetwork(units);
    steps = 0;
    changed();
  }

  function changed() {
    draw();
    if (!isPaused) run();
  }

  function run() {
    stop();
    if (!examples.length) return;
    stepsThisRun = 0;
    say(train, t("Pause"));
    frame = requestAnimationFrame(advance);
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = 0;
    say(train, t("Train"));
  }

  // The first steps change the picture most, so they are shown one by one.
  function advance() {
    const isStill = wantsLessMotion();
    const pace = isStill ? 200 : Math.min(1 + Math.floor(stepsThisRun / 40), 30);
    for (let i = 0; i < pace; i++) network = descend(network, examples, RATE);
    steps += pace;
    stepsThisRun += pace;
    const { cost, right } = judge(network, examples);
    if (right === examples.length) tickTasks();
    const isFitted = right === examples.length && cost < LOW_COST;
    if (isFitted || stepsThisRun >= MOST_STEPS) stop();
    else frame = requestAnimationFrame(advance);
    if (!isStill || !frame) draw();
  }

  function tickTasks() {
    const ofEach = [0, 1].map((label) => examples.filter(({ y }) => y === label).length);
    if (pattern === ring) done(1);
    if (pattern === ring && units <= 3) done(2);
    if (pattern === nothing && Math.min(...ofEach) >= 3) done(3);
    if (pattern === spiral) done(4);
  }

  function draw() {
    drawRegions(network, examples);
    drawUnits(network);
    if (!examples.length) return show(t("Click or tap the plot to place points"));
    const { cost, right } = judge(network, examples);
    show(
      t("Steps: {}", steps),
      `J = ${format(cost, 3)}`,
      t("{} of {} right", right, examples.length),
    );
  }
  draw();
}
