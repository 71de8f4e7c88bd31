export function f(list) {
  for (var item of list) {
    console.log(item);
  }
}
f([1, 2]);
