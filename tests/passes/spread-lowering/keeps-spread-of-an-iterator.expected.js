export function largest(values) {
  let most = 0;
  for (let i = 0; i < 2; i++) {
    most += Math.max(...values);
  }
  return most;
}
console.log(largest(new Set([1, 5])));
