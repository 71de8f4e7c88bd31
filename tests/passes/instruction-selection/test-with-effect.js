// The test of a `while` loop changes a variable, and runs as often as before, with or without a `break`.
// with: profile --tune=quickjs
// new: } while (left-- > 0);
export function countDown(left, most) {
  var sum = 0;
  while (left-- > 0) {
    sum += left;
    if (sum > most) break;
  }
  return sum + " " + left;
}
console.log(countDown(400, 1e6), countDown(400, 1000), countDown(0, 1));
