var Cell = function (n) {
  this.n = n;
};
var cell = new Cell(globalThis.missing ?? 2);
Cell.prototype = { tag: 1 };
if (cell.n > 5) throw cell;
console.log(cell.n, new Cell(3).tag);
export {};
