// An offset with no room behind it still fails.
// with: heap-analysis let-to-var
// new: >>> 0
const bytes = new Uint8Array(4);
function put(value, offset) {
  bytes.set([value, 300], offset);
}
put(1, 0);
put(2, 1.5);
try {
  put(3, 3);
} catch {
  console.log("no room");
}
console.log(bytes[0], bytes[1], bytes[2], bytes[3]);
