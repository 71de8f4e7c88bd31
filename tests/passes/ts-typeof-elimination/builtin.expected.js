console.log("object", "function");
export {};
