function make() {
  return /a/;
}
console.log(make() === make());
export {};
