function kind(options) {
  return typeof options.toString;
}
console.log(kind({ toString: 1 }), kind({}));
export {};
