// A call of a built-in and the length of a string move.
// with: let-to-var
// gone: < text.length
// gone: * Math.sqrt
export function f(a, b) {
  const text = `${a}`,
    n = +b;
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum += i * Math.sqrt(n);
  return sum;
}
console.log(f("abc", 4));
