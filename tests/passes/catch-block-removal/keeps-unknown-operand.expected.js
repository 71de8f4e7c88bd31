export function f(n) {
  try {
    return n * 31;
  } catch {
    return "caught";
  }
}
console.log(f(1n));
