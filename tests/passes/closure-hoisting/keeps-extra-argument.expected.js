function f(a) {
  function get() {
    return a;
  }
  return get(console.log("extra"));
}
console.log(f(1), f(2));
export {};
