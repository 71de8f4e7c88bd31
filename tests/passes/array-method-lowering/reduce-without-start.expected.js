export function f() {
  const list = [5, 2];
  var list_1 = list;
  var t = list_1.length ? list_1[0] : list_1.reduce();
  var t_1 = list_1.length;
  for (var i = 1; i < t_1; i++) {
    var item = list_1[i];
    t = ((rest, x) => rest - x)(t, item);
  }
  return t;
}
console.log(f());
