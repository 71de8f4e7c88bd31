const named = new Uint8Array(2);
const plain = new Int8Array(2);
named[9007199254740993n] = "text";
plain[1] = "text";
console.log(typeof named[9007199254740993n] === "string", false);
export {};
