const state = { count: 0 };
export function f() {
  state.count++;
  return state, "number";
}
console.log(f());
