const found = /(?<letter>b)/.exec("ab");
const other = /b/.exec("ab");
found[JSON.parse('"groups"')].letter = 5;
console.log(typeof found.groups.letter === "number", (other.index, true));
export {};
