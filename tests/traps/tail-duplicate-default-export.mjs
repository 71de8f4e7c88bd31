// An export cannot be copied into the arms of an `if`.
let k;
if (globalThis.missing) { k = 1; console.log("a"); } else { k = 2; console.log("b"); }
export default k + 1;
