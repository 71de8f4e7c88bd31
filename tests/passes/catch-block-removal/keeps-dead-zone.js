// A read in a dead zone throws.
export function f() {
  try {
    return x;
  } catch {
    return "caught";
  }
  let x;
}
console.log(f());
