function f(x) {
  x = 2;
  return arguments[0];
}
console.log(f(1));
