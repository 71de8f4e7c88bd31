class Tool {
  asked() {}
}
console.log("asked" in new Tool());
export {};
