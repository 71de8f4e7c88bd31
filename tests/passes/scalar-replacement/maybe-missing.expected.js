export function largest(sizes) {
  var best, t, i_1, best_1;
  var best_2 = null;
  for (var i = 0; i < sizes.length; i++) {
    if (!best_2 || sizes[i] > best) {
      best_2 = (t = sizes[i], i_1 = i, best = t, best_1 = i_1, true);
    }
  }
  return best_2 ? best_1 : best_2.at;
}
console.log(largest([3, 9, 4]));
try {
  largest([]);
} catch (error) {
  console.log(error.name);
}
