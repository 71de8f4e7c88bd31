export function f() {
  try {
    return x;
  } catch {
    return "caught";
  }
  let x;
}
console.log(f());
