function make() {
  function one() {
    return 1;
  }
  return one;
}
console.log(make() === make());
export {};
