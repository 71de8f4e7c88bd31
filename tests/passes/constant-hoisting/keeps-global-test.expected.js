function f(text) {
  return [/a/g.test(text), /a/y.test(text)];
}
console.log(f("a"), f("a"));
export {};
