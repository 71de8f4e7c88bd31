export function f(at) {
  at += 1;
  return at;
}
console.log(f("1"));
