// A choice whose test is known becomes its arm.
// gone: "never"
export function f(x) {
  const list = [x];
  return [list ? 1 : "never", list || "never", `${x}` ?? "never"];
}
console.log(f(0));
