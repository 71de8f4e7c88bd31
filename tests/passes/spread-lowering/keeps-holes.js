// A spread turns a hole into `undefined`.
export function f(x) {
  console.log(1 in [...[x, , x]]);
}
f(1);
