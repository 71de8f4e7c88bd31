// The read cannot move past a call that may change it.
export function f(box, change) {
  const before = box.size;
  change(box);
  return before;
}
console.log(f({ size: 1 }, (box) => box.size++));
