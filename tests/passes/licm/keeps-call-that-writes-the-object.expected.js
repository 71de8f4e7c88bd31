var limits = { count: 3 };
function note(tally) {
  tally.count++;
}
function run(limits, tally) {
  var sum = 0;
  for (var i = 0; i < 4; i++) {
    note(tally);
    sum += limits.count;
  }
  return sum;
}
console.log(run(limits, { count: 0 }), run(limits, limits));
export {};
