export function count(words) {
  var t, t_1;
  const groups = new Map();
  let total = 0;
  for (let i = 0; i < words; i++) {
    const key = i % 3;
    total += (t = groups.get(key)) !== void 0 ? t.length : 0;
    if (!((t_1 = groups.get(key)) !== void 0)) {
      groups.set(key, t_1 = []);
    }
    t_1.push(i);
  }
  return total;
}
console.log(count(10));
