// A function that is declared first, but only runs after the constant is set, sees its value.
// gone: * RATE
function scale(n) {
  return n * RATE;
}
const RATE = 3;
console.log([1, 2].map(scale));
