// Keys can be seen without a load.
// with: heap-analysis
const listed = { a: 1 }, tested = { b: 1 }, copied = { c: 1 }, serialized = { d: 1 }, parent = { e: 1 }, owned = { f: 1 };
for (const key in Object.create(parent)) console.log(key);
console.log(Object.keys(listed).join(), "b" in tested, { ...copied }.c, JSON.stringify(serialized), owned.hasOwnProperty("f"));
