try {
  console.log("a".repeat(-1));
} catch (error) {
  console.log(error.name);
}
export {};
