// A conversion of what is already converted goes.
// gone: Math.round
// gone: Math.abs
// gone: Number
// gone: String
export function f(n) {
  console.log(Math.round(n | 0), Math.abs(n & 7), Number(+n), String(n + ""));
}
f(-2.5);
