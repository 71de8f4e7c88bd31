export function f(row, a) {
  console.log("between");
  row = [a, 2];
  return row;
}
console.log(f(null, 1));
