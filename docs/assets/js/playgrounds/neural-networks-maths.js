// The network of mlsteps/network.py, one example at a time.

import { mean } from "../kit/numbers.js";
import { softmax } from "./softmax-maths.js";

/** @typedef {{ weights: number[][], biases: number[] }} Layer one row of weights a unit */
/** @typedef {[Layer, Layer]} Network the hidden layer, and the output layer */
/** @typedef {{ x: number[], y: number }} Example */

/** @type {(layer: Layer, inputs: number[]) => number[]} */
const scores = ({ weights, biases }, inputs) =>
  weights.map((row, unit) => {
    let score = biases[unit];
    for (let j = 0; j < row.length; j++) score += row[j] * inputs[j];
    return score;
  });

/**
 * @param {Network} network
 * @param {number[]} x
 */
export function forward([hidden, output], x) {
  const activations = scores(hidden, x).map((score) => Math.max(0, score));
  return { activations, probabilities: softmax(scores(output, activations)) };
}

/**
 * For two features and two classes: what one hidden unit adds, at each point, to the first
 * class's lead in score. A redraw has thousands of points, too many for `forward`.
 * @type {(network: Network, unit: number, points: number[][]) => Float64Array}
 */
export function pushes([hidden, output], unit, points) {
  const [[w1, w2], bias] = [hidden.weights[unit], hidden.biases[unit]];
  const push = output.weights[0][unit] - output.weights[1][unit];
  const found = new Float64Array(points.length);
  for (let i = 0; i < points.length; i++) {
    found[i] = push * Math.max(0, w1 * points[i][0] + w2 * points[i][1] + bias);
  }
  return found;
}

/**
 * The first class's score less the second's, at each point.
 * @type {(network: Network, points: number[][]) => Float64Array}
 */
export function leads(network, points) {
  const [hidden, output] = network;
  const found = new Float64Array(points.length).fill(output.biases[0] - output.biases[1]);
  for (const unit of hidden.biases.keys()) {
    const added = pushes(network, unit, points);
    for (let i = 0; i < found.length; i++) found[i] += added[i];
  }
  return found;
}

/**
 * Move a layer against one example's gradient.
 * @type {(layer: Layer, inputs: number[], derivatives: number[], rate: number) => void}
 */
function adjust({ weights, biases }, inputs, derivatives, rate) {
  for (let unit = 0; unit < biases.length; unit++) {
    const move = rate * derivatives[unit];
    biases[unit] -= move;
    for (let j = 0; j < inputs.length; j++) weights[unit][j] -= move * inputs[j];
  }
}

/** @type {(layer: Layer) => Layer} */
const copy = ({ weights, biases }) => ({
  weights: weights.map((row) => [...row]),
  biases: [...biases],
});

/**
 * The network after one step of batch gradient descent.
 * @type {(network: Network, examples: Example[], rate: number) => Network}
 */
export function descend(network, examples, rate) {
  const [hidden, output] = network.map(copy);
  const outgoing = network[1].weights;
  for (const { x, y } of examples) {
    const { activations, probabilities } = forward(network, x);
    const errors = probabilities.map((p, label) => p - Number(label === y));
    const passedBack = activations.map((a, unit) =>
      a > 0 ? errors.reduce((total, error, label) => total + error * outgoing[label][unit], 0) : 0,
    );
    adjust(output, activations, errors, rate / examples.length);
    adjust(hidden, x, passedBack, rate / examples.length);
  }
  return [hidden, output];
}

/**
 * The cross-entropy, and how many examples get more than half for their own class.
 * @param {Network} network
 * @param {Example[]} examples
 */
export function judge(network, examples) {
  const truths = examples.map(({ x, y }) => forward(network, x).probabilities[y]);
  const cost = mean(truths.map((p) => -Math.log(p)));
  return { cost, right: truths.filter((p) => p > 0.5).length };
}

/**
 * Two features and two classes. The units start facing different ways, and each is on at
 * the origin, so that few of them are wasted.
 * @type {(units: number) => Network}
 */
export function randomNetwork(units) {
  const turn = Math.random();
  const angles = Array.from(
    { length: units },
    (_, unit) => 2 * Math.PI * (turn + (unit + 0.5 * Math.random()) / units),
  );
  const small = () => angles.map(() => 0.4 * (Math.random() - 0.5));
  return [
    {
      weights: angles.map((angle) => [Math.cos(angle), Math.sin(angle)]),
      biases: angles.map(() => Math.random()),
    },
    { weights: [small(), small()], biases: [0, 0] },
  ];
}
