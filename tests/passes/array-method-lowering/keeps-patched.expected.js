Array.prototype.includes = () => "patched";
export function f(x) {
  return [1, 2].includes(x);
}
console.log(f(1));
