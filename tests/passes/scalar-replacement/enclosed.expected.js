var t;
const users = [{ name: "" }, null];
for (let i = 0; i < 3; i++) {
  console.log((t = users[i], t ? "".length : void 0));
}
export {};
