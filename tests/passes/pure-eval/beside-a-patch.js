// A store to one built-in costs the trust in only that one.
// gone: Math.max
Math.min = () => "patched";
console.log(Math.min(1, 2), Math.max(1, 2));
