// A bundler's `var` that is written once is a constant to the functions that run after that.
// with: script
// gone: * RATE
(() => {
  function scale(n) {
    return n * RATE;
  }
  function all(list) {
    return list.map(scale);
  }
  var RATE = 3;
  console.log(all([1, 2]));
})();
