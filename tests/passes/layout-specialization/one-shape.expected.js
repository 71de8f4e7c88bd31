function depth(node) {
  return node.$isLeaf ? node.$value : depth(node.$value) + depth(node.$right);
}
const leaf = (value) => ({ $value: value, $isLeaf: true, $right: void 0 });
console.log(depth({ $value: leaf(1), $isLeaf: false, $right: leaf(2) }));
export {};
