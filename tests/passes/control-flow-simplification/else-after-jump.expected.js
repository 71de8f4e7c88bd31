export function f(ok) {
  if (ok) return 1;
  console.log("no");
  return 2;
}
console.log(f(true), f(false));
