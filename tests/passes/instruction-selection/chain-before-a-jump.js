// Each part jumps by itself.
// with: --tune=quickjs
// new: if (!item) continue; if (item.hidden) continue;
export function f(items) {
  for (const item of items) {
    if (!item || item.hidden) continue;
    console.log(item.name);
  }
}
f([null, { hidden: true, name: "a" }, { name: "b" }]);
