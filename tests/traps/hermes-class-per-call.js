// On Hermes, a class's keys, private names and parent, and a method's home object, are kept once for each call.
(function () {
  function keyed(key) { return class { [key] = 1; }; }
  function branded() { return class { #brand; static has(it) { return #brand in it; } }; }
  function child(parent) { return { __proto__: parent, who() { return super.who(); } }; }
  globalThis.build = function (keys, parents) {
    var kinds = [], children = [], brands = [];
    for (var i = 0; i < keys.length; i++) { kinds.push(keyed(keys[i])); children.push(child(parents[i])); brands.push(branded()); }
    console.log(kinds.map((Kind) => Object.keys(new Kind())).join(), children.map((it) => it.who()).join());
    console.log(brands[0].has(new brands[0]()), brands[0].has(new brands[1]()));
  };
  globalThis.build(["a", "b"], [{ who: () => 1 }, { who: () => 2 }]);
  // Here it is Babel that gives each trip a scope, since the class uses a `const`.
  globalThis.each = function (keys) {
    var kinds = [];
    for (const key of keys) kinds.push(class { [key] = 1; });
    console.log(kinds.map((Kind) => Object.keys(new Kind())).join());
  };
  globalThis.each(["c", "d"]);
})();
