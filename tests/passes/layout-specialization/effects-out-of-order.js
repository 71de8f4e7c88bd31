// The values of a literal are evaluated in their written order, though their slots are in another.
// with: heap-analysis let-to-var --tune=quickjs
// gone: .low
let clock = 0;
const tick = () => ++clock;
export function span(rising) {
  const range = rising ? { low: tick(), high: tick() } : { high: tick(), low: tick() };
  return range.high - range.low;
}
console.log(span(true), span(false));
