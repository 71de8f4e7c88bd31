const bytes = new Uint8Array(4);
function put(value, offset) {
  var bytes_1, value_1, t, offset_1;
  bytes_1 = bytes, value_1 = value, t = 300, offset_1 = offset, offset_1 >>> 0 === offset_1 && offset_1 + 2 <= bytes_1.length ? (bytes_1[offset_1 + 0] = value_1, bytes_1[offset_1 + 1] = t, void 0) : bytes_1.set([value_1, t], offset_1);
}
put(1, 0);
put(2, 1.5);
try {
  put(3, 3);
} catch {
  console.log("no room");
}
console.log(bytes[0], bytes[1], bytes[2], bytes[3]);
export {};
