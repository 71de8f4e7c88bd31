// A store to the prototype of a subclass of Map does not hide its size.
(function () {
  class A extends Map {}
  A.prototype.size = 4;
  console.log(new A().size);
})();
