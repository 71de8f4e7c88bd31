// A standard function that gets another prototype has another `call`.
const owns = Object.prototype.hasOwnProperty;
Object.setPrototypeOf(owns, { call: () => "replaced" });
const result = owns.call({ a: 1 }, "a");
Object.setPrototypeOf(owns, Function.prototype);
console.log(result);
