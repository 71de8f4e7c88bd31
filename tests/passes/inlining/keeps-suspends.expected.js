async function later() {
  return 1;
}
function* lazy() {}
console.log(later(), lazy());
export {};
