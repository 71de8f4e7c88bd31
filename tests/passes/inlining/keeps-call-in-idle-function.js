// A function that the profile never saw run is kept small, so even a tiny callee stays out of it.
// with: profile
export const square = (x) => x * x + 1;
export function rarely(a) {
  return square(a);
}
let sum = 0;
for (let i = 0; i < 500; i++) sum += i;
console.log(sum);
