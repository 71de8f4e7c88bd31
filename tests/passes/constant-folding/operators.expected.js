console.log("36001px", -Infinity, true);
export {};
