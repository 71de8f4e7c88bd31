// A statement is copied into the arm where its variable is a constant.
// with: propagation constant-folding
// new: log(128)
export function f(big, size) {
  var n;
  if (big) {
    console.log("big");
    n = 64;
  } else n = size;
  console.log(n * 2);
}
f(true, 1);
f(false, 1);
