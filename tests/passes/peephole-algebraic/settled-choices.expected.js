export function f(x) {
  const list = [x];
  return [1, list, `${x}`];
}
console.log(f(0));
