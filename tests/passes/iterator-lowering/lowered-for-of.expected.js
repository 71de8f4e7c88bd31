function total(prices) {
  var sum = 0;
  var normal = true;
  var failed = false;
  try {
    var prices_1 = prices;
    for (var i = 0; i < prices_1.length || (normal = true, false); normal = true, i++) {
      var step = prices_1[i];
      normal = false;
      if (step < 0) break;
      sum += step;
    }
  } catch (e) {
    failed = true;
    var error = e;
  } finally {
    if (!normal) {
      void 0;
      false;
    }
  }
  return sum;
}
console.log(total([1, 2, -1, 4]), (total([]), 0));
export {};
