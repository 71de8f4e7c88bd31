// Nodes become arrays, with a slot for the field that is added later. One literal has its fields in another order.
// with: heap-analysis let-to-var --tune=quickjs
// gone: .next
export function total(count) {
  let head = null, sum = 0;
  for (let key = 0; key < count; key++) head = key % 2 ? { key, next: head } : { next: head, key: -key };
  for (let node = head; node; node = node.next) sum += node.seen = node.key;
  return sum;
}
console.log(total(4));
