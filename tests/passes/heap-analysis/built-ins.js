// Objects stay non-escaping through `concat`, `forEach`, `assign`, `fromEntries` and a replacement function.
// with: ts-typeof-elimination
// gone: typeof
const items = [{ n: 1 }].concat([{ n: 2 }], { n: 3 });
new Set(items).forEach((item) => console.log(typeof item.n));
console.log(typeof Object.assign({ n: 0 }, items[0]).n);
console.log(typeof "a-b".replace(/-/, (dash) => dash + items.length));
console.log(typeof /a/.test(Object.fromEntries([["item", items[1]]]).item));
