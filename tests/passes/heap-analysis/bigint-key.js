// No number is spelled as this key is, so the first array gains an ordinary property.
// with: ts-typeof-elimination
// gone: typeof plain
const named = new Uint8Array(2), plain = new Int8Array(2);
named[9007199254740993n] = "text";
plain[1] = "text";
console.log(typeof named[9007199254740993n] === "string", typeof plain[1] === "string");
