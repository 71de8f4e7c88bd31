var Cell = function Self(n) {
  this.n = n;
  this.maker = Self;
};
var Cell_1 = function Self(n) {
  this.n = n;
  this.maker = Cell;
};
Cell_1.prototype = Cell.prototype;
var first = new Cell_1(globalThis.missing ?? 2);
var second = new Cell_1(3);
if (first.n > 5) throw first;
console.log(first.n + second.n, first.maker === Cell, second instanceof Cell);
export {};
