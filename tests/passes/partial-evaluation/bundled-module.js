// A bundler's wrappers go, and the module's function is inlined where it is used.
// with: heap-analysis inlining constant-folding dead-member-elimination propagation control-flow-simplification dead-code-elimination dead-store-elimination scalar-replacement let-to-var peephole-algebraic
// gone: getOwnPropertyNames(api)
(() => {
  var once = (table, loaded) => function load() {
    return loaded || (0, table[Object.getOwnPropertyNames(table)[0]])((loaded = { exports: {} }).exports, loaded), loaded.exports;
  };
  var mirror = (view, api) => {
    for (let key of Object.getOwnPropertyNames(api)) Object.defineProperty(view, key, { get: () => api[key], enumerable: true });
    return view;
  };
  var loadShapes = once({
    "shapes.cjs"(exports) {
      exports.area = (side) => side * side;
    },
  });
  var shapes = mirror({}, loadShapes());
  var sum = 0;
  for (let side = 0; side < 20; side++) sum += (0, shapes.area)(side);
  console.log(sum);
})();
