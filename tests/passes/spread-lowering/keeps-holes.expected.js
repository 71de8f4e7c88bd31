export function f(x) {
  console.log(1 in [...[x, , x]]);
}
f(1);
