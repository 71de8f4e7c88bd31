// A tagged template gives constant text to `Function`.
Function`return Math`().abs = () => 9;
console.log(Math.abs(-1));
