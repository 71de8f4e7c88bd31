// A built-in that may be installed later is looked up again if it was missing.
// new: (imul || Math.imul)(
function hash(text) {
  var h = 7;
  for (var i = 0; i < text.length; i++) h = Math.imul(h, 16777619) ^ text.charCodeAt(i);
  return h;
}
console.log(hash("abc"), hash(""));
