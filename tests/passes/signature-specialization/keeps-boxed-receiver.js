// A sloppy function gets an object in place of a primitive.
// with: script
(function () {
  function kind() { return typeof this; }
  console.log(kind.call(1));
})();
