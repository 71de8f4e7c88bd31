function climb(steps, pair_1, pair_2) {
  var pair = [pair_1, pair_2];
  return steps > 0 ? 1 + climb(steps - 1, pair[1], pair[0] + pair[1]) : pair[0];
}
console.log(climb(5, 0, 1));
export {};
