export const nameOf = (user) => user?.name;
console.log(nameOf(null), nameOf({ name: "a" }));
