export function f() {
  const list = [1, 2];
  var list_1 = list;
  var t = void 0;
  var t_1 = list_1.length;
  for (var i = 0; i < t_1; i++) {
    var item = list_1[i];
    ((x) => list.push(x * 10))(item);
  }
  t;
  return list.join();
}
console.log(f());
