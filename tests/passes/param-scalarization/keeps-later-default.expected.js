function f(options, n = options.n) {
  return n;
}
console.log(f({ n: 1 }));
export {};
