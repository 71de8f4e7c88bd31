// A variable that may hold nothing keeps a flag beside its fields.
// with: let-to-var
// gone: best.size
export function largest(sizes) {
  let best = null;
  for (let i = 0; i < sizes.length; i++) {
    if (!best || sizes[i] > best.size) best = { size: sizes[i], at: i };
  }
  return best.at;
}
console.log(largest([3, 9, 4]));
try {
  largest([]);
} catch (error) {
  console.log(error.name);
}
