// The length of an array changes in between.
export function f(x) {
  const list = [x];
  const first = list.length * 3 + 1;
  list.push(x);
  return [first, list.length * 3 + 1];
}
console.log(f(1));
