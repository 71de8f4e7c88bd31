console.log(7, "ABC", 255);
export {};
