// With no match the default runs, and a `continue` still means the loop.
// gone: switch
export function f(n) {
  while (n--) {
    switch ("1") {
      case 1:
        console.log("one");
        break;
      default:
        if (n) continue;
        console.log("default");
    }
    console.log("end");
  }
}
f(2);
