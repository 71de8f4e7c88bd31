// A spread generator becomes a loop, which can be fused.
// with: heap-analysis let-to-var
// gone: ...
function* upTo(limit) {
  for (let i = 0; i < limit; i++) yield i;
}
const padded = (limit) => [-1, ...upTo(limit), limit].join();
console.log(padded(3));
