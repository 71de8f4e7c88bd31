// A generator takes its parameters apart when it is called, and not at its first step.
// with: heap-analysis
function* items({ x }) {
  yield x;
}
const point = { x: 1 };
const started = items(point);
point.x = 2;
console.log(started.next().value);
