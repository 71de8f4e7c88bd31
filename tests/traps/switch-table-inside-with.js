// Inside the `with`, `Map` is not the built-in.
function opaque(x) { return x; }
with ({ Map: function () { console.log("not the built-in"); } }) (function () {
  var other = opaque(1);
  console.log(opaque(function (k) {
    switch (k) {
      case "a": return 0; case "b": return 1; case "c": return 2; case "d": return 3; case "e": return 4;
      case "f": return 5; case "g": return 6; case "h": return 7; case "i": return 8; case "j": return 9;
      case "k": return 10; case "l": return 11; case "m": return 12; case "n": return 13; case "o": return 14;
      case "p": return 15; case "q": return 16; case "r": return 17; case "s": return 18; case "t": return 19;
    }
    return other;
  })("d"));
})();
