Math.min = () => "patched";
console.log(Math.min(1, 2), 2);
export {};
