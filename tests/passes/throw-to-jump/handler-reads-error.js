// Where throwing is slow, the call is inlined even though the handler reads the error.
// with: profile --tune=v8
// gone: += half(
function half(n) {
  if (n % 2) throw new RangeError("odd");
  return n / 2;
}
export function total(count) {
  var sum = 0;
  for (var i = 0; i < count; i++) {
    try { sum += half(i); } catch (error) { sum -= error.message.length; }
  }
  return sum;
}
console.log(total(300));
