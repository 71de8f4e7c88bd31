(function () {
  var made;
  function invoke() {}
  var known = NaN;
  var calls = 0;
  String.prototype.kind = (made = (0, function () {
    calls++;
    return typeof this;
  }), known = made, made);
  globalThis.show = function (list) {
    var t, t_1, self;
    for (var i = 0; i < list.length; i++) {
      console.log((t = list[i], t_1 = t.kind, t_1 === known && typeof t === "object" ? (self = t, calls++, typeof t) : invoke.call.call(t_1, t)), calls);
    }
  };
  show(["text", Object("boxed")]);
})();
