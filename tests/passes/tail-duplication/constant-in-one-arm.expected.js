export function f(big, size) {
  if (big) {
    console.log("big");
    var n = 64;
    console.log(128);
  } else {
    n = size;
    console.log(size * 2);
  }
}
f(true, 1);
f(false, 1);
