Object.defineProperty(Object.prototype, "spoil", {
  get() {
    this.count = "none";
  }
});
const state = { count: 0 };
state.spoil;
console.log(typeof state.count);
export {};
