// A `break` out of a block is traded for an `else`.
// gone: break
export function f(ok) {
  done: {
    if (ok) {
      console.log("yes");
      break done;
    }
    console.log("no");
  }
  console.log("end");
}
f(true);
f(false);
