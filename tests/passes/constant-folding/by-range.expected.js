export function f(x) {
  return x & 15, true;
}
console.log(f({
  valueOf() {
    console.log("valueOf");
    return 2;
  }
}));
