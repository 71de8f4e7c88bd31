export function f(a, b) {
  var pair_2, pair_3, pair, pair_1, pair_4, pair_5;
  a < b ? (pair_2 = a, pair_3 = b, pair = pair_3, pair_1 = pair_2) : (pair_4 = b, pair_5 = a, pair = pair_5, pair_1 = pair_4);
  return pair - pair_1;
}
console.log(f(5, 2));
