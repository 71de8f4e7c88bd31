export function report(door) {
  if (door) {
    var isOpen = door.isOpen;
    console.log(isOpen ? "open" : "closed");
  } else {
    console.log("no door");
    isOpen = false;
    console.log("closed");
  }
}
report({ isOpen: true });
report({ isOpen: false });
report(null);
