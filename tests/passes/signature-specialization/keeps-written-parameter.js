// In strict code, the element keeps the value that the parameter loses.
function first(x) { x = 2; return arguments[0] + x; }
console.log(first(1));
