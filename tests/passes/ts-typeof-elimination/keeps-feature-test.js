// The test is there for an engine that lacks the built-in.
console.log(typeof Map !== "undefined", typeof Symbol === "function");
