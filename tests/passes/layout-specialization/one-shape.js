// Both kinds of node get the same keys in the same order.
// with: --tune=hermes heap-analysis
// new: $2: void 0
function depth(node) {
  return node.isLeaf ? node.value : depth(node.left) + depth(node.right);
}
const leaf = (value) => ({ value, isLeaf: true });
console.log(depth({ isLeaf: false, left: leaf(1), right: leaf(2) }));
