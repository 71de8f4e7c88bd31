// The store leaves a hole.
export function f(a) {
  const row = [];
  row[1] = a;
  return row;
}
console.log(Object.keys(f(1)));
