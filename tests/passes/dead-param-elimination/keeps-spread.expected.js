function f(unused, x) {
  return x;
}
console.log(f(...[1, 2]));
export {};
