// A load gives the same from a primitive as from its wrapper, so the guard does not test the receiver.
// with: --tune=quickjs script propagation
// new: known
(function () {
  var unit = 2;
  String.prototype.width = function () { return this.length * unit; };
  globalThis.show = function (list) {
    for (var i = 0; i < list.length; i++) console.log(list[i].width(), unit++);
  };
  show(["text", Object("boxed")]);
})();
