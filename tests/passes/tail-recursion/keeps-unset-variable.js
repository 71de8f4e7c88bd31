// Each call starts with `seen` unset.
function count(n) {
  var seen;
  console.log(seen);
  seen = n;
  if (n > 0) count(n - 1);
}
count(2);
