// `instanceof` hands its left operand to `Symbol.hasInstance`.
(function () {
  var seen;
  Math instanceof { [Symbol.hasInstance](value) { seen = value; } };
  seen.abs = () => 9;
  console.log(Math.abs(-1));
})();
