var isLow = (n) => n < limit();
var limit = () => 9;
console.log(isLow(1), isLow(10));
export {};
