export function f(skip) {
  if (!skip) {
    console.log("once");
  }
}
f(true);
f(false);
