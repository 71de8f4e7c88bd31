// The comparison moves into the arms, where one of them folds. NaN still fails it.
// new: rest < 0
export const precedes = (a, b, rest) => (a < b ? -1 : rest) < 0;
console.log(precedes(1, 2, 5), precedes(2, 1, -3), precedes(2, 1, NaN));
