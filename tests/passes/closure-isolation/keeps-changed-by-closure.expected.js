export function f(value, run) {
  if (run) {
    run(() => value++);
  }
  return value;
}
console.log(f(1, (bump) => bump()));
