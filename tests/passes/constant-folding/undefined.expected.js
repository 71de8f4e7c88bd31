console.log(void 0, false, NaN);
export {};
