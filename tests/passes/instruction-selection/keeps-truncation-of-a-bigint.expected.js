export function f(a, b) {
  try {
    return a / b | 0;
  } catch (error) {
    return error.name;
  }
}
console.log(f(7n, 2n));
