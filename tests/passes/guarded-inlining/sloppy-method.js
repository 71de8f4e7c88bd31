// A sloppy method would wrap a primitive receiver, so the guard wants an object.
// with: --tune=jitless script propagation
// new: === "object"
(function () {
  var calls = 0;
  String.prototype.kind = function () { calls++; return typeof this; };
  globalThis.show = function (list) {
    for (var i = 0; i < list.length; i++) console.log(list[i].kind(), calls);
  };
  show(["text", Object("boxed")]);
})();
