export function f() {
  const list = [1, 2];
  var list_1 = list;
  var result = void 0;
  var n = list_1.length;
  for (var i = 0; i < n; i++) {
    var item = list_1[i];
    /* @__INLINE__ */ ((x) => list.push(x * 10))(item);
  }
  result;
  return list.join();
}
console.log(f());
