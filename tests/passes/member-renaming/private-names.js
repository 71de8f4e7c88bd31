// Private names are shortened with no promise. An inner class does not hide those of the outer one.
// gone: #balance
// gone: #audit
class Account {
  #balance = 5;
  #audit() { return this.#balance; }
  static holds(value) { return #balance in value; }
  receipt() {
    const account = this;
    return new (class {
      #amount = 1;
      total() { return account.#audit() + this.#amount; }
    })();
  }
}
console.log(new Account().receipt().total(), Account.holds(new Account()), Account.holds({}));
