// An object from outside may be `document.all`.
// with: heap-analysis
export const nameOf = (user) => user?.name;
console.log(nameOf(null), nameOf({ name: "a" }));
