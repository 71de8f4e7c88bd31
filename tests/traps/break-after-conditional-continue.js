// A break that follows a jump which may be taken is not certain.
(function () {
  var n = 0, no = Math.random() > 2;
  for (var k in { a: 1, b: 2, c: 3 }) {
    n++;
    if (no) { if (Math.random() < 2) { console.log("x"); continue; } else throw 1; }
    console.log(k);
    break;
  }
  if (n === 3) console.log("three"); else { globalThis.kept = function () {}; console.log("one"); }
})();
