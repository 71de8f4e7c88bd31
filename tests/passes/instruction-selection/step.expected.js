export function f(list) {
  var at = 0;
  while (list[at]) {
    ++at;
  }
  return at;
}
console.log(f([3, 2, 0]));
