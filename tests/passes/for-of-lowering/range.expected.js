function* range(n) {
  for (let i = 0; i < n; i++) {
    yield i;
  }
}
export function f(size) {
  let sum = 0;
  var n = size;
  {
    for (let i = 0; i < n; i++) {
      {
        var item = i;
        {
          const k = item;
          sum += k;
        }
      }
    }
  }
  return sum;
}
console.log(f(4));
