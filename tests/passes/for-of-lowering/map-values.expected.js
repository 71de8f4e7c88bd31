var sizes = new Map([["a", 1]]);
for (var item of sizes.values()) {
  void 0, void 0, void 0;
  if (item < 3) {
    sizes.set(item, item + 1);
  }
  console.log(item);
}
export {};
