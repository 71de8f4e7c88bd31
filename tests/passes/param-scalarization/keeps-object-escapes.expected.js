function keys(options) {
  return options.a + Object.keys(options);
}
console.log(keys({ a: 1 }), keys({ a: 1, b: 2 }));
export {};
