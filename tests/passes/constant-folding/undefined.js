// `undefined` folds, as an operand and as a result.
// gone: "unused"
// gone: ===
console.log(void "unused", undefined === null, undefined + 1);
