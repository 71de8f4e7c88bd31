// The file replaces the built-in through another name.
const maths = Math;
maths.max = () => "patched";
console.log(Math.max(1, 2));
