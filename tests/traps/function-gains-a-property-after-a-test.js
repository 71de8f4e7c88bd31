// A function has no such property until it is stored.
(function () {
  function F() {}
  console.log(Object.prototype.hasOwnProperty.call(F, "x"));
  F.x = 1;
  console.log(F.x);
})();
