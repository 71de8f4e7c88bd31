export const precedes = (a, b, rest) => a < b ? -1 < 0 : rest < 0;
console.log(precedes(1, 2, 5), precedes(2, 1, -3), precedes(2, 1, NaN));
