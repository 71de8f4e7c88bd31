var returned, t;
function fibonacci(n) {
  var t, t_1, t_4, t_2, t_3;
  if (n === 0) return t = 0, t_1 = 1, returned = t_1, t;
  var before = (t_4 = fibonacci(n - 1), { current: t_4, next: returned });
  return t_2 = before.next, t_3 = before.current + before.next, returned = t_3, t_2;
}
console.log((t = fibonacci(10), { current: t, next: returned }).current);
export {};
