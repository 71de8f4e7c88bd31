// A `break` that has set the flag jumps past its test.
// new: found = true; break label
export function f(list) {
  var found = false;
  for (var i = 0; i < list.length; i++) {
    if (list[i] < 0) {
      found = true;
      break;
    }
  }
  if (found) console.log("found");
  else console.log("none");
}
f([1, -1]);
f([1]);
