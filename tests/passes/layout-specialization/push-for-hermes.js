// A store past the end becomes `push`.
// with: --tune=hermes heap-analysis
// new: .push(
export function evens(limit) {
  const found = [];
  for (let i = 0; i < limit; i++) if (i % 2 === 0) found[found.length] = i;
  return found.join();
}
console.log(evens(5));
