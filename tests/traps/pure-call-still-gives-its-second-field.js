// A call that is annotated as pure must still run if any field of its result is used.
(function () {
  "use strict";
  function count(n) {
    if (n > 0) { const before = count(n - 1); return { ones: before.ones + 1, twos: before.twos + 2 }; }
    return { ones: 0, twos: 0 };
  }
  Promise.resolve(2).then((n) => console.log(count(n | 0).twos, /* #__PURE__ */ count(1).twos));
})();
