// The run starts at `x = []`, and goes on past an unrelated statement.
// gone: row[
export function f(row, a) {
  row = [];
  row[0] = a;
  console.log("between");
  row[1] = 2;
  return row;
}
console.log(f(null, 1));
