export function f(a) {
  return [a] = [1, 2];
}
console.log(f());
