// A `while` loop with no flag and no `return` still sees the elements that its body adds.
// with: heap-analysis
// gone: .next()
function drain(queue) {
  var sum = 0, step;
  var it = queue[Symbol.iterator]();
  while (!(step = it.next()).done) {
    sum += step.value;
    if (step.value > 1) queue.push(step.value >> 1);
  }
  return sum;
}
console.log(drain([8, 3]), drain([]));
