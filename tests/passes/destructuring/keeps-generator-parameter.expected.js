function* items({ x }) {
  yield x;
}
const point = { x: 1 };
const started = items(point);
point.x = 2;
console.log(started.next().value);
export {};
