import { say, status } from "../dom.js";
import { group, player, readout } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { Plot, SQUARE } from "../kit/plot.js";
import { t } from "../words.js";
import { assign, clusterCost, members, update } from "./k-means-maths.js";

/** @import { Point } from "../kit/numbers.js" */

const LOOKS = ["data", "contrast", "optimum", "path"];

/** @param {Point[]} centres */
const newRun = (centres) => ({
  centres,
  trail: [centres],
  clusters: /** @type {number[]} */ ([]),
  costs: /** @type {number[]} */ ([]), // one for each move so far
  finished: false,
});

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {{ points: Point[], start: Point[], lowest: number }} */
  const { points, start, lowest } = data;
  let run = newRun(start);

  const plot = new Plot(group(root, "plots"), {
    label: t("Four blobs and four centres"),
    x: { span: [-2, 8], label: "x₁" },
    y: { span: [-2.5, 7.5], label: "x₂" },
    height: SQUARE,
  });
  const unassigned = plot.dots("guide");
  const marks = LOOKS.map((look, j) => ({
    spokes: plot.lines(`${look} thin faint`),
    dots: plot.dots(look),
    trail: plot.lines(`${look} dashed`),
    handle: plot.handle(look, t("Centre {}", j), (to) => {
      pause();
      run = newRun(run.centres.map((centre, i) => (i === j ? to : centre)));
      draw();
    }),
  }));
  const reset = () => {
    run = newRun(start);
  };
  const pause = player(controls, { step, draw, reset, interval: 700 });
  const show = readout(root);
  const state = status(root);

  function step() {
    if (run.finished) return false;
    if (run.costs.length % 2) {
      run.centres = update(points, run.clusters, run.centres);
      run.trail.push(run.centres);
    } else {
      const before = run.clusters;
      run.clusters = assign(points, run.centres);
      run.finished = run.clusters.every((cluster, i) => cluster === before[i]);
    }
    run.costs.push(clusterCost(points, run.clusters, run.centres));
    if (run.finished) done(isBest() ? 1 : 2);
    return !run.finished;
  }

  function isBest() {
    return run.costs[run.costs.length - 1] < 1.01 * lowest;
  }

  function describe() {
    const moves = run.costs.length;
    if (!moves) return t("Place the centres, then take a step.");
    if (run.finished && isBest()) return t("Finished: each blob has its own centre.");
    if (run.finished) {
      const empty = new Set(run.clusters).size < LOOKS.length;
      return empty ? t("Stuck, with a cluster left empty.") : t("Stuck in a local minimum.");
    }
    return moves % 2
      ? t("Assign: each point joins its nearest centre.")
      : t("Update: each centre moves to its points' mean.");
  }

  function draw() {
    const { centres, clusters, costs, finished } = run;
    unassigned(costs.length ? [] : points);
    for (const [j, { spokes, dots, trail, handle }] of marks.entries()) {
      const own = members(points, clusters, j);
      spokes(own.map((point) => [point, centres[j]]));
      dots(own);
      trail([run.trail.map((earlier) => earlier[j])]);
      handle(centres[j]);
    }
    const latest = costs.slice(finished ? -1 : -2).map((cost) => format(cost, 2));
    show(`J = ${latest.join(" → ") || "?"}`);
    say(state, describe());
  }
  draw();
}
