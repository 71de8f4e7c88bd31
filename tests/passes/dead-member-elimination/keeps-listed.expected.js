const listed = { a: 1 };
const tested = { b: 1 };
const copied = { c: 1 };
const serialized = { d: 1 };
const parent = { e: 1 };
const owned = { f: 1 };
for (const key in Object.create(parent)) {
  console.log(key);
}
console.log(Object.keys(listed).join(), "b" in tested, { ...copied }.c, JSON.stringify(serialized), owned.hasOwnProperty("f"));
export {};
