// Stores at the end and pushes join the literal.
// gone: row[1]
// gone: push
export function f(a, b) {
  const row = [0];
  row[1] = a;
  row.push(b);
  return row;
}
console.log(f(1, 2));
