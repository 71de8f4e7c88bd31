let total = 3;
export const f = function (n) {
  while (n--) {
    total += n;
  }
  return total;
};
console.log(f(3));
