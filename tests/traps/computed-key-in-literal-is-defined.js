// A computed key defines an own property, even as `__proto__`, and may replace an earlier one.
(function () {
  const make = (key) => ({ size: 1, [key]: { size: 2 } });
  console.log(typeof make("size").size, make("other").size, Object.keys(make("__proto__")).join());
  const mixed = (key) => ({ get size() { return 1; }, [key]: 3 });
  console.log(mixed("size").size, mixed("other").size);
  const replaced = { get size() { return 1; }, size: 4 };
  console.log(replaced.size);
  const early = { [Date.now() ? "b" : "a"]: 1, a: 2, b: 3 };
  console.log(Object.keys(early)[0]);
})();
