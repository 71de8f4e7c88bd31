export function f() {
  const row = [7];
  row.push(row.length);
  return row;
}
console.log(f());
