export function total(n) {
  var sum = 0;
  var i = 0;
  if (i < n) {
    do {
      label1: {
        const square = i * i;
        if (i % 3) break label1;
        sum += square;
      }
      i++;
    } while (i < n);
  }
  return sum;
}
console.log(total(400), total(0));
