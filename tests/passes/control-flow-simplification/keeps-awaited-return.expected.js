async function* f() {
  return void 0;
}
f().next().then(() => console.log("returned"));
Promise.resolve().then(() => console.log("tick"));
export {};
