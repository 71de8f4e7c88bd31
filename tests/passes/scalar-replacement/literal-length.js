// The length of a literal that is only read is known.
// with: let-to-var
// gone: weights.length
export function total(scale) {
  const weights = [scale, 2, 3];
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i];
  return sum;
}
console.log(total(4));
