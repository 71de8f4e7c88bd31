// The store is in a branch.
// with: heap-analysis
const Speed = {};
if (globalThis.isTuned) Speed.Fast = 2;
console.log(Speed.Fast);
