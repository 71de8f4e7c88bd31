// A function that returns one of several new records, by nested choices, gives their fields whatever their kind.
(function () {
  "use strict";
  function span(n) {
    if (n > 3) { const rest = span(n - 1); return { low: rest.low + 1, high: rest.high + 2 }; }
    return n === 0 ? { low: 0, high: 0.5 } : n === 1 ? { low: 1, high: 1.5 } : { low: 2, high: 2.5 };
  }
  Promise.resolve(6).then((count) => {
    for (let n = 0; n < count; n++) { const { low, high } = span(n); console.log(typeof low, low ? high : -high); }
  });
})();
