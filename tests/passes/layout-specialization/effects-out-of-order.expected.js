var clock = 0;
const tick = () => ++clock;
export function span(rising) {
  var t, t_1;
  var range = rising ? [tick(), tick()] : (t = tick(), t_1 = tick(), [t_1, t]);
  return range[1] - range[0];
}
console.log(span(true), span(false));
