// The file changes how arrays are iterated.
const standard = Array.prototype[Symbol.iterator];
export function f(x, y) {
  Array.prototype[Symbol.iterator] = function* () {
    yield 9;
  };
  const items = [...[x, y]];
  Array.prototype[Symbol.iterator] = standard;
  console.log(items.length, items[0]);
}
f(1, 2);
