export function f(stop) {
  console.log("two");
  if (!stop) {
    console.log("three");
  }
}
f(true);
f(false);
