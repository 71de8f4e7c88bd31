export function total(scale) {
  var weights = [scale, 2, 3];
  var sum = 0;
  for (var i = 0; i < 3; i++) {
    sum += weights[i];
  }
  return sum;
}
console.log(total(4));
