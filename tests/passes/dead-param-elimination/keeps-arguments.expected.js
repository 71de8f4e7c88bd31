function f(unused) {
  return arguments[0];
}
console.log(f(1));
export {};
