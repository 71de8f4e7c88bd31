var Cell = function (n) {
  this.n = n;
};
var Cell_1 = function Cell(n) {
  this.n = n;
};
Cell_1.prototype = Cell.prototype;
var cell = new Cell_1(globalThis.missing ?? 2);
if (cell.n > 5) throw cell;
console.log(cell.n, cell instanceof Cell);
export {};
