// The function changes the record through another name.
// with: heap-analysis let-to-var
const shared = { n: 1 };
function peek(box, depth) {
  shared.n++;
  return depth > 0 ? peek({ n: 0 }, depth - 1) + box.n : box.n;
}
console.log(peek(shared, 2));
