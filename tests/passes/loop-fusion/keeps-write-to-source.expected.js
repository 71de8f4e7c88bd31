var shift = (values) => {
  var t = values.map((value) => value + 1);
  var t_1 = t.length;
  for (var i = 0; i < t_1; i++) {
    var item = t[i];
    if (item !== void 0 || i in t) {
      values[i ? 0 : 1] = item;
    }
  }
};
var pair = [1, 10];
shift(pair);
shift(pair);
console.log(pair.join());
export {};
