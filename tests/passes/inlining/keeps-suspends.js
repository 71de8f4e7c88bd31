// The callees return a promise and a generator.
async function later() {
  return 1;
}
function* lazy() {}
console.log(later(), lazy());
