export function f(run, ok) {
  const result = run();
  return ok && result;
}
console.log(f(() => console.log("ran"), false));
