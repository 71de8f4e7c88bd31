// In the twin, the constructor's own name still means the original.
// with: heap-analysis
// new: Cell_1.prototype = Cell.prototype
var Cell = function Self(n) { this.n = n; this.maker = Self; };
var first = new Cell(globalThis.missing ?? 2), second = new Cell(3);
if (first.n > 5) throw first;
console.log(first.n + second.n, first.maker === Cell, second instanceof Cell);
