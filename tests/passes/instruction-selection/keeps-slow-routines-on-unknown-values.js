// The receivers may be anything with such methods, and `imul` must convert its operand once.
// with: --tune=hermes heap-analysis
export function f(queue, text, value) {
  console.log(queue.slice(), queue.shift(), text.startsWith("#"), Math.imul(value, 16777619));
}
f({ slice: () => "sliced", shift: () => "shifted" }, { startsWith: () => "asked" }, { valueOf: () => console.log("once") });
