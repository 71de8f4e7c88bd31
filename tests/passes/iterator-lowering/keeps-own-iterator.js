// One of the lists is no array.
// with: heap-analysis heap-constants control-flow-simplification constant-folding peephole-algebraic
function total(prices) {
  var sum = 0, normal = true, failed = false, error, step;
  try {
    for (var it = prices[Symbol.iterator](); !(normal = (step = it.next()).done); normal = true) {
      if (step.value < 0) break;
      sum += step.value;
    }
  } catch (e) {
    failed = true;
    error = e;
  } finally {
    try {
      if (!normal && it.return != null) it.return();
    } finally {
      if (failed) throw error;
    }
  }
  return sum;
}
console.log(total([1, 2]), total(new Set([3, 4])));
