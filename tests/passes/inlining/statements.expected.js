export function f(names, key) {
  var list = names;
  var x = key;
  label1: {
    for (var i = 0; i < list.length; i++) {
      if (list[i] === x) {
        var t = i;
        break label1;
      }
    }
    t = -1;
    break label1;
  }
  return t + 1;
}
console.log(f(["a", "b"], "b"), f([], "c"));
