var box;
export function f(box) {
  return box.w * box.h;
}
console.log((box = { w: 2, h: 3 }, box.w * box.h));
