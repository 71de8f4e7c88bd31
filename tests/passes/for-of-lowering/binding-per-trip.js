// Each trip still has a binding of its own.
// with: heap-analysis
// gone: of names
export function f() {
  const names = ["a", "b"], readers = [];
  for (const name of names) readers.push(() => name);
  return readers[0]() + readers[1]();
}
console.log(f());
