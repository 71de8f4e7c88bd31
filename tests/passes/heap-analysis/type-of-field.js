// A field of an object that stays in the file has the type of what is stored in it.
// with: ts-typeof-elimination
// gone: typeof
const state = { count: 0 };
export function f() {
  state.count++;
  return typeof state.count;
}
console.log(f());
