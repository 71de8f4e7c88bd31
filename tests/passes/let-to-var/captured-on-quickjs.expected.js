export function counter() {
  var count = 0;
  return () => ++count;
}
var next = counter();
console.log(next(), next());
