function f(unused, index) {
  return index;
}
console.log(f(0, 1), ["a"].map(f));
export {};
