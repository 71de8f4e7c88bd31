// A choice is copied into both arms, and is settled in the one that sets its test to a constant.
// with: propagation constant-folding control-flow-simplification peephole-algebraic
// new: log("closed")
export function report(door) {
  var isOpen;
  if (door) isOpen = door.isOpen;
  else {
    console.log("no door");
    isOpen = false;
  }
  console.log(isOpen ? "open" : "closed");
}
report({ isOpen: true });
report({ isOpen: false });
report(null);
