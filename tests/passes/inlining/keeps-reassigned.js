// The variable holds two functions in turn.
let pick = () => 1;
export function f() {
  return pick();
}
console.log(f());
pick = () => 2;
console.log(f());
