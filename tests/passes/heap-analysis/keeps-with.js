// A name that is looked up at run time may store to any object.
// with: script ts-typeof-elimination
(function () {
  var state = { count: 0 };
  with (state) count = "none";
  console.log(typeof state.count);
})();
