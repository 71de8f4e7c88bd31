export function total(count) {
  var head_1, t;
  var head = null;
  var sum = 0;
  for (var key = 0; key < count; key++) {
    head = key % 2 ? [key, head, void 0] : (head_1 = head, t = -key, [t, head_1, void 0]);
  }
  for (var node = head; node; node = node[1]) {
    sum += node[2] = node[0];
  }
  return sum;
}
console.log(total(4));
