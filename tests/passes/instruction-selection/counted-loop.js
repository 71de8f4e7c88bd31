// `continue` still runs the update, and a loop with no trips runs none.
// with: profile --tune=quickjs
// new: } while (i < n);
export function total(n) {
  var sum = 0;
  for (var i = 0; i < n; i++) {
    const square = i * i;
    if (i % 3) continue;
    sum += square;
  }
  return sum;
}
console.log(total(400), total(0));
