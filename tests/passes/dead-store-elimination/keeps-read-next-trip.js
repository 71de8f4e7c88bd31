// The next trip reads the store.
export function f(n) {
  var last;
  while (n--) {
    console.log(last);
    last = n;
  }
}
f(2);
