export function f(items) {
  for (const item of items) {
    if (!item) continue;
    if (item.hidden) continue;
    console.log(item.name);
  }
}
f([
  null,
  { hidden: true, name: "a" },
  { name: "b" }
]);
