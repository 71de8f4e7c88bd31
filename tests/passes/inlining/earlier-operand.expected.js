var total = 3;
export const f = function () {
  var total_1 = total;
  label1: {
    while (total > 0) {
      total--;
    }
    var t = 1;
    break label1;
  }
  return total_1 + t;
};
console.log(f());
