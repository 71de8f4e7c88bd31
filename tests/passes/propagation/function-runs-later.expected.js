function scale(n) {
  return n * 3;
}
const RATE = 3;
console.log([1, 2].map(scale));
export {};
