// A test that looks like one for a built-in may hold.
(function () {
  if (!(Function.prototype instanceof Function)) Math.min = () => 4;
  console.log(Math.min(1, 2));
})();
