console.log("types");
export type OnlyType = 1;
