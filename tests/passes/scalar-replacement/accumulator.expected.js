const ZERO = { x: 0 };
function sum(count) {
  var total, t;
  var total_1 = (total = ZERO.x, ZERO);
  for (var i = 0; i < count; i++) {
    total_1 = (t = total + i, total = t, true);
  }
  return total_1 === true ? total_1 = { x: total } : total_1;
}
console.log(sum(4).x, sum(0) === ZERO, sum(1) === ZERO);
export {};
