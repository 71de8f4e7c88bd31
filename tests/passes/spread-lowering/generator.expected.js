function* upTo(limit) {
  for (var i = 0; i < limit; i++) {
    yield i;
  }
}
var padded = (limit) => {
  var t_2, item_1, limit_1;
  var t_1 = [];
  t_2 = -1, t_1[t_1.length] = t_2;
  for (var item of upTo(limit)) {
    item_1 = item, t_1[t_1.length] = item_1;
  }
  limit_1 = limit, t_1[t_1.length] = limit_1;
  var t = t_1;
  return t.join();
};
console.log(padded(3));
export {};
