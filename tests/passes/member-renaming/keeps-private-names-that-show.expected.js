class Task {
  #method() {}
  #field = () => {};
  names() {
    return [this.#method.name, this.#field.name];
  }
}
class Vault {
  #secret = 1;
  open(text) {
    return eval(text);
  }
}
console.log(new Task().names().join(), new Vault().open("this.#secret"));
export {};
