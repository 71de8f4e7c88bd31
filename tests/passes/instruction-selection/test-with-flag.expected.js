const SCHEME = /^(?:https?|ftp):/iy;
export const isRemote = (url) => {
  var t;
  return (t = SCHEME.test(url)) && (SCHEME.lastIndex = 0, t);
};
export const kind = (url) => {
  var t;
  return (t = SCHEME.test(url)) && (SCHEME.lastIndex = 0, t) ? "remote" : "local";
};
console.log(isRemote("HTTP:a"), isRemote("ftp:b"), kind("https:c"), kind("./ftp:d"));
