export function f(ok) {
  if (ok) {
    console.log("ok");
  }
  console.log("first");
  return 2;
}
console.log(f(true));
