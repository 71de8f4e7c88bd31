function sum(options) {
  return options.a + options.b;
}
console.log(sum({ a: 1, b: 2 }), sum.length);
export {};
