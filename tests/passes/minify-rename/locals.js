// Parameters and locals get short names.
// with: -Os
// gone: width
// gone: product
export function area(width, height) {
  const product = width * height;
  return [product, product];
}
console.log(area(2, 3));
