export function f() {
  const popped = [1, 2, 3, 4];
  const cut = [1, 2, 3];
  popped.forEach((x) => console.log(x, popped.pop()));
  cut.forEach((x) => console.log(x, cut.length = 1));
}
f();
