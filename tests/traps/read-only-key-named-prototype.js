// On a plain object, `prototype` is a key like any other, and blocks a store by an heir once it is read-only.
(function () {
  function Holder() { this.prototype = 1; }
  var shared = {};
  Holder.prototype = shared;
  console.log(new Holder().prototype);
  Object.defineProperty(shared, "prototype", { value: 5 });
  console.log(new Holder().prototype);
})();
