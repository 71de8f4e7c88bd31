// What the file puts in place of the method is not the standard one.
// with: --tune=hermes propagation
Array.prototype.forEach = function (visit) {
  visit(this.length);
};
let sum = 0;
export const add = (rows) => {
  rows.forEach((row) => { sum += row; });
  return sum;
};
console.log(add([10, 20]));
