// The store reaches the groups of the match, so only the type of `index` is known.
// with: ts-typeof-elimination constant-folding
// gone: typeof other.index
const found = /(?<letter>b)/.exec("ab"), other = /b/.exec("ab");
found[JSON.parse('"groups"')].letter = 5;
console.log(typeof found.groups.letter === "number", typeof other.index === "number");
