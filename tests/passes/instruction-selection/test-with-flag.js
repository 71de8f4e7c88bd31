// A pattern with a flag and alternatives in a group is reset after each `test`, in both functions that use it.
// with: --tune=quickjs
// new: /iy
// new: SCHEME.lastIndex = 0
const SCHEME = /^(?:https?|ftp):/i;
export const isRemote = (url) => SCHEME.test(url);
export const kind = (url) => (SCHEME.test(url) ? "remote" : "local");
console.log(isRemote("HTTP:a"), isRemote("ftp:b"), kind("https:c"), kind("./ftp:d"));
