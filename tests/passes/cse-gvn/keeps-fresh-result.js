// Each call makes its own array.
export function f(a) {
  const text = `${a}`;
  return text.split(",") === text.split(",");
}
console.log(f("a,b"));
