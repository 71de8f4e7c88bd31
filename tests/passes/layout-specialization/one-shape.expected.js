function depth(node) {
  return node.$1 ? node.$0 : depth(node.$0) + depth(node.$2);
}
const leaf = (value) => ({ $0: value, $1: true, $2: void 0 });
console.log(depth({ $0: leaf(1), $1: false, $2: leaf(2) }));
export {};
