// The arrow's `arguments` is found wherever its text is run, so it must gain no other free variable.
function opaque(x) { return x; }
(function () {
  var sent = () => Math.abs(-2, arguments);
  for (var i = 0; i < 2; i++) console.log(opaque(Function)("return " + sent)()());
})();
