// The length of the literal is not known.
export function f(items) {
  const row = [...items];
  row[1] = "x";
  return row;
}
console.log(f([1, 2, 3]));
