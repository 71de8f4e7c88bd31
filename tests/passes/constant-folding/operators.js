// Operators on literals are evaluated.
// gone: 60 * 60
// new: "36001px"
console.log(60 * 60 + `${1}px`, 1 / -0, "a" < "b");
