var sumOfOdd = (values) => {
  var t_1 = values.length;
  var i = 0;
  for (var t = 0; i < t_1; i++) {
    var item = values[i];
    if (item % 2) {
      t = t + item;
    }
  }
  return t;
};
console.log(sumOfOdd([1, 2, 3]), sumOfOdd([5, 7]));
export {};
