// A cell may be thrown out of the top level, after which outside code can call its constructor with anything.
// with: heap-analysis
// new: Cell_1.prototype = Cell.prototype
var Cell = function (n) { this.n = n; };
var cell = new Cell(globalThis.missing ?? 2);
if (cell.n > 5) throw cell;
console.log(cell.n, cell instanceof Cell);
