// The receiver chooses the class of what `map` and `filter` make.
// with: --tune=hermes propagation
let factor = 2;
export const scale = (list) => list.map((item) => item * factor++).filter((item) => item > factor);
class Row extends Array {}
console.log(scale(Row.of(1, 2, 3)) instanceof Row);
