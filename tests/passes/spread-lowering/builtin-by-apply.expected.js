export function largest(first) {
  const sizes = [+first, 7];
  sizes.push(3);
  return Math.max.apply(Math, sizes);
}
console.log(largest(1), largest(9));
