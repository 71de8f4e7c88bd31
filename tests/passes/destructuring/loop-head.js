// So does the pattern in the head of a loop.
// with: heap-analysis
// gone: [name, size] of
const entries = [["a", 1], ["b", 2]];
export function f() {
  for (var [name, size] of entries) console.log(name, size);
}
f();
