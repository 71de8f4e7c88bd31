// A function that returns nothing ends in a call of itself, and the argument that it leaves out is `undefined`.
// gone: countDown(n - 1)
export function countDown(n, label) {
  console.log(n, label);
  if (n > 0) countDown(n - 1);
}
countDown(2, "start");
