function drain(list) {
  while (list.length) {
    list.pop();
  }
  return 0;
}
export function f(list, n) {
  while (n--) {
    console.log([...list, drain(list)]);
  }
}
f([1, 2], 1);
