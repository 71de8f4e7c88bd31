export function twice(start) {
  var t, counter;
  t = function () {
    return start++;
  }, counter = t;
  return counter() + counter();
}
console.log(twice(3));
