const items = [{ n: 1 }].concat([{ n: 2 }], { n: 3 });
new Set(items).forEach((item) => console.log("number"));
console.log((Object.assign({ n: 0 }, items[0]), "number"));
console.log(("a-b".replace(/-/, (dash) => dash + items.length), "string"));
console.log((/a/.test(Object.fromEntries([["item", items[1]]]).item), "boolean"));
export {};
