export function f(ok) {
  if (ok) {
    console.log("yes");
  } else {
    console.log("no");
  }
  console.log("end");
}
f(true);
f(false);
