class Account {
  #e = 5;
  #t() {
    return this.#e;
  }
  static holds(value) {
    return #e in value;
  }
  receipt() {
    const account = this;
    return new class {
      #n = 1;
      total() {
        return account.#t() + this.#n;
      }
    }();
  }
}
console.log(new Account().receipt().total(), Account.holds(new Account()), Account.holds({}));
export {};
