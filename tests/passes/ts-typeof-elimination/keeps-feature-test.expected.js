console.log(typeof Map !== "undefined", typeof Symbol === "function");
export {};
