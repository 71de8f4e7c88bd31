console.log("done");
export {};
