// A value moves to its only use.
// gone: width * height
export function f(box) {
  const width = box.w;
  const height = box.h;
  return width * height;
}
console.log(f({ w: 2, h: 3 }));
