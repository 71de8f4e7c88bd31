// `apply` gives constant text to `Function`.
Function.apply(0, ["return Math"])().abs = () => 9;
console.log(Math.abs(-1));
