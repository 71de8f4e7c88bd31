let pick = () => 1;
console.log(pick());
pick = () => 2;
console.log(pick());
export {};
