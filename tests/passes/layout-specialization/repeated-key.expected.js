let clock = 0;
const tick = () => ++clock;
export function start(isLate) {
  var t;
  var range = isLate ? (t = tick(), [5]) : [0];
  return range[0] + clock;
}
console.log(start(true), start(false));
