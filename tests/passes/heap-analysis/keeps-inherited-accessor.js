// An accessor on `Object.prototype` sees every object that lacks the property.
// with: ts-typeof-elimination
Object.defineProperty(Object.prototype, "spoil", {
  get() {
    this.count = "none";
  },
});
const state = { count: 0 };
state.spoil;
console.log(typeof state.count);
