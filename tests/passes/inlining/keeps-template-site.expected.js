export const same = (x) => x;
export function f(tag) {
  function site() {
    return tag`a`;
  }
  return site() === site();
}
console.log(f([same][0]));
