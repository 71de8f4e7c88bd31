var floor = Math.floor;
function cell(x) {
  return floor(x / 8);
}
console.log(cell(20), cell(-1));
export {};
