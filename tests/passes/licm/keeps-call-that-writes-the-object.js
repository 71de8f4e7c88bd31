// One of the objects that the call writes is the one that is read.
// with: heap-analysis let-to-var
const limits = { count: 3 };
function note(tally) {
  tally.count++;
}
function run(limits, tally) {
  let sum = 0;
  for (let i = 0; i < 4; i++) {
    note(tally);
    sum += limits.count;
  }
  return sum;
}
console.log(run(limits, { count: 0 }), run(limits, limits));
