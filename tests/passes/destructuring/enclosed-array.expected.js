const bounds = [1, 9];
export function f() {
  var bounds_1, t, low, t_1, high;
  bounds_1 = bounds, t = bounds_1[0], low = t, t_1 = bounds_1[1], high = t_1;
  return high - low;
}
console.log(f());
