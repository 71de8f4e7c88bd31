export function f(box) {
  return box?.size;
}
console.log(f(null), f({ size: 1 }));
