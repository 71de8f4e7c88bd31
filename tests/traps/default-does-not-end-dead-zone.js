// A store that may not run does not end a dead zone.
try {
  (function () {
    function f(o, k) {
      o[k] = function () {};
      var [a = (x = 1)] = JSON.parse("[1]");
      if ({ a: 1, b: x }[k]) console.log("y");
    }
    var o = {};
    f(o, "a");
    f(o, "b");
    let x = 0;
  })();
} catch (e) { console.log(e.name); }
