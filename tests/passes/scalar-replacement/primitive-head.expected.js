var t;
const words = ["", "two", null];
for (let i = 0; i < 4; i++) {
  console.log((t = words[i], t != null ? t.length : void 0));
}
export {};
