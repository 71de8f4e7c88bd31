// A built-in is looked up once.
// gone: Math.floor(
function cell(x) {
  return Math.floor(x / 8);
}
console.log(cell(20), cell(-1));
