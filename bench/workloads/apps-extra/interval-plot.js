// Finds where formulas are zero, by evaluating their trees in interval arithmetic on boxes that it keeps halving.

import { addInt, addReal, real, report, scaled } from "../support.mjs";

class Interval {
  constructor(low, high = low) {
    this.low = low;
    this.high = high;
  }

  get middle() {
    return (this.low + this.high) / 2;
  }

  contains(value) {
    return this.low <= value && value <= this.high;
  }

  plus({ low, high }) {
    return new Interval(this.low + low, this.high + high);
  }

  times({ low, high }) {
    const corners = [this.low * low, this.low * high, this.high * low, this.high * high];
    return new Interval(Math.min(...corners), Math.max(...corners));
  }

  halves() {
    return [new Interval(this.low, this.middle), new Interval(this.middle, this.high)];
  }
}

const constant = (value) => ({ kind: "constant", value });
const variable = (axis) => ({ kind: "variable", axis });
const sum = (...terms) => terms.reduce((left, right) => ({ kind: "sum", left, right }));
const product = (...factors) => factors.reduce((left, right) => ({ kind: "product", left, right }));

function evaluate(node, box) {
  switch (node.kind) {
    case "constant":
      return new Interval(node.value);
    case "variable":
      return node.axis === "x" ? new Interval(box.x.low, box.x.high) : new Interval(box.y.low, box.y.high);
    case "sum":
      return evaluate(node.left, box).plus(evaluate(node.right, box));
    default:
      return evaluate(node.left, box).times(evaluate(node.right, box));
  }
}

function* quarters({ x, y }) {
  const [left, right] = x.halves();
  for (const half of y.halves()) {
    yield { x: left, y: half };
    yield { x: right, y: half };
  }
}

class Plot {
  #points = [];
  #visited = 0;

  trace(formula, box, depth) {
    this.#visited++;
    if (!evaluate(formula, box).contains(0)) return;
    if (depth === 0) this.#points.push([box.x.middle, box.y.middle]);
    else for (const quarter of quarters(box)) this.trace(formula, quarter, depth - 1);
  }

  summary() {
    const [x, y] = this.#points.reduce(([sumX, sumY], [x, y]) => [sumX + x, sumY + y], [0, 0]);
    return { visited: this.#visited, centre: { x: x / (this.#points.length || 1), y: y / (this.#points.length || 1) } };
  }
}

const [x, y] = [variable("x"), variable("y")];
const curves = scaled(60);
for (let curve = 0; curve < curves; curve++) {
  const formula = sum(product(y, y), product(constant(-1), x, x, x), product(constant(real(-2, 2)), x), constant(real(-1, 1)));
  const plot = new Plot();
  plot.trace(formula, { x: new Interval(-3, 3), y: new Interval(-2.5, 3) }, 6);
  const { visited, centre } = plot.summary();
  addInt(visited);
  addReal(centre.x, 1000);
  addReal(centre.y, 1000);
}
report("interval-plot");
