// `apply` needs no iterator.
// with: --tune=quickjs heap-analysis
// new: Math.max.apply(Math,
export function largest(first) {
  const sizes = [+first, 7];
  sizes.push(3);
  return Math.max(...sizes);
}
console.log(largest(1), largest(9));
