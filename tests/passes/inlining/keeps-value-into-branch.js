// A value with effects cannot move into a branch.
export function f(run, ok) {
  const result = run();
  return ok && result;
}
console.log(f(() => console.log("ran"), false));
