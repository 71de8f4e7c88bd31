function first(x) {
  x = 2;
  return arguments[0] + x;
}
console.log(first(1));
export {};
