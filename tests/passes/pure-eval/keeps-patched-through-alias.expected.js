const maths = Math;
maths.max = () => "patched";
console.log(Math.max(1, 2));
export {};
