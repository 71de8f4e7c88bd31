// A copy would have a template object of its own.
// with: heap-analysis
function site(tag) {
  return tag`a`;
}
console.log(site((strings) => strings) === site((parts) => parts));
