export function countDown(left, most) {
  var sum = 0;
  if (left-- > 0) {
    do {
      sum += left;
      if (sum > most) break;
    } while (left-- > 0);
  }
  return sum + " " + left;
}
console.log(countDown(400, 1000000), countDown(400, 1000), countDown(0, 1));
