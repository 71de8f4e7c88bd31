// The first value of a key that stands twice is still evaluated.
// with: heap-analysis let-to-var --tune=quickjs
// gone: .low
let clock = 0;
const tick = () => ++clock;
export function start(isLate) {
  const range = isLate ? { low: tick(), low: 5 } : { low: 0 };
  return range.low + clock;
}
console.log(start(true), start(false));
