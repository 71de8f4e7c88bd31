export function f(a, b) {
  var a_1, b_1, pair, pair_1, b_2, a_2;
  a < b ? (a_1 = a, b_1 = b, pair = b_1, pair_1 = a_1) : (b_2 = b, a_2 = a, pair = a_2, pair_1 = b_2);
  return pair - pair_1;
}
console.log(f(5, 2));
