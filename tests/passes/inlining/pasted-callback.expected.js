export function triangle(count) {
  var sum = 0;
  var count_1 = count;
  label1: {
    for (var i = 0; i < count_1; i++) {
      sum += i;
    }
    break label1;
  }
  return sum;
}
console.log(triangle(5));
