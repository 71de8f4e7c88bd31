class Account {
  #balance = 1;
  exceeds(other) {
    return this.#balance > other.#balance;
  }
}
try {
  new Account().exceeds({});
} catch {
  console.log("refused");
}
export {};
