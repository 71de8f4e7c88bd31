function f(options) {
  return options.get();
}
console.log(f({
  n: 1,
  get: function () {
    return Object.keys(this);
  }
}));
export {};
