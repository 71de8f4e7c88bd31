function pair(first, second) {
  return [first, second];
}
export function f(n) {
  return [[n, n++], [n++, n], n = [n, n]].join(" ");
}
console.log(f(1));
