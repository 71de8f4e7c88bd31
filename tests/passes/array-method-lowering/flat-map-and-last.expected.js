const lastEven = (values) => {
  var t_7;
  var values_1 = values;
  var t_3 = [];
  Array.prototype.flatMap.length;
  var t_4 = values_1.length;
  for (var i_1 = 0; i_1 < t_4; i_1++) {
    var item_1 = values_1[i_1];
    var t_5 = ((value) => [value, value * 3])(item_1);
    var t_6 = t_5.length;
    for (var i_2 = 0; i_2 < t_6; i_2++) {
      t_7 = t_5[i_2], t_3[t_3.length] = t_7;
    }
  }
  var t = t_3;
  var t_1 = void 0;
  Array.prototype.findLast.length;
  var t_2 = t.length;
  for (var i = t_2 - 1; i >= 0; i--) {
    var item = t[i];
    if (((value) => value % 2 === 0)(item)) {
      t_1 = item;
      break;
    }
  }
  return t_1;
};
console.log(lastEven([2, 5]), lastEven([]));
export {};
