// A method that calls itself through `this` fails when it has no receiver.
(function () {
  "use strict";
  const adder = { sum(n, total) { if (n <= 0) return total; return this.sum(n - 1, total + n); } };
  const detached = adder.sum;
  Promise.resolve(2).then((n) => {
    console.log(adder.sum(n | 0, 0));
    try { console.log(detached(n | 0, 0)); } catch (error) { console.log(error.name); }
  });
})();
