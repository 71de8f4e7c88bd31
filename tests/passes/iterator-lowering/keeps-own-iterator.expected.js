function total(prices) {
  var step;
  var sum = 0;
  var normal = true;
  var failed = false;
  try {
    for (var it = prices[Symbol.iterator](); !(normal = (step = it.next()).done); normal = true) {
      step.value < 0;
      sum += step.value;
    }
  } catch (e) {
    failed = true;
    var error = e;
  } finally {
    try {
      if (!normal) {
        it.return;
        false;
      }
    } finally {
      if (failed) throw error;
    }
  }
  return sum;
}
console.log(total([1, 2]), total(new Set([3, 4])));
export {};
