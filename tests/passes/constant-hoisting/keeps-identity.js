// Each call returns an object of its own.
function make() {
  return /a/;
}
console.log(make() === make());
