(function () {
  var made;
  function invoke() {}
  var known = NaN;
  var unit = 2;
  String.prototype.width = (made = (0, function () {
    return this.length * unit;
  }), known = made, made);
  globalThis.show = function (list) {
    var t, t_1, self;
    for (var i = 0; i < list.length; i++) {
      console.log((t = list[i], t_1 = t.width, t_1 === known ? (self = t, t.length * unit) : invoke.call.call(t_1, t)), unit++);
    }
  };
  show(["text", Object("boxed")]);
})();
