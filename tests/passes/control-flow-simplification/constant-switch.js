// A `switch` on a constant folds through its fall-through and its `break`s.
// gone: switch
// gone: "one"
// gone: break
export function f(stop) {
  switch (2) {
    case 1:
      console.log("one");
    case 2:
      console.log("two");
      if (stop) break;
    case 3:
      console.log("three");
      break;
  }
}
f(true);
f(false);
