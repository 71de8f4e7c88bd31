const known = new Map();
export function find(key) {
  if (!known.has(key)) {
    using later = {
      [Symbol.dispose]() {
        known.set(1, "late");
      }
    };
    known.set(key, "first");
  }
  return known.get(key);
}
console.log(find(1));
