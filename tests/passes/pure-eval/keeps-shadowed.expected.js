export function f(Math) {
  return Math.max(1, 2);
}
console.log(f({
  max: () => "mine"
}));
