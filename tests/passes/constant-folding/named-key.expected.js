export function f(box) {
  return box.size;
}
console.log(f({ size: 1 }));
