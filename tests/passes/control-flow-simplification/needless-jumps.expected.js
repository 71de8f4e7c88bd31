export function f(list) {
  for (const item of list) {
    console.log(item);
  }
}
console.log(f([1]));
