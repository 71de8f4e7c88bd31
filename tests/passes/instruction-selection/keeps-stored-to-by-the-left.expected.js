export function f(list, at) {
  return list[at++] === at;
}
console.log(f([1], 0));
