// The built-in needs its receiver.
function wrap(x) {
  return Uint8Array.from([x]);
}
console.log(wrap(1), wrap(257));
