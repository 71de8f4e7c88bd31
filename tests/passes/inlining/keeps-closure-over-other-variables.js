// The callee is always the same code, but each of its closures has a variable of its own.
// with: heap-analysis
const readers = [];
for (let i = 0; i < 2; i++) readers.push(() => i);
export function f(at) {
  return readers[at & 1]();
}
console.log(f.call(null, 0), f.call(null, 1));
