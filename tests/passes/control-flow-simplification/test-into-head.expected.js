export function f(n) {
  while (!(n === 0)) {
    console.log(n--);
  }
}
f(2);
