// An array's own property hides the standard method.
// with: heap-analysis
export function f() {
  const list = [1, 2];
  list.map = () => "own";
  return list.map((x) => x + 1);
}
console.log(f());
