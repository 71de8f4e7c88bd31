export function f(names, key) {
  label1: {
    for (var i = 0; i < names.length; i++) {
      if (names[i] === key) {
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
