class App {
  static set whenReady(run) {
    run();
  }
  set clickAction(run) {
    run();
  }
}
App.whenReady = function () {
  console.log("ready");
};
Object.assign(App.prototype, {
  clickAction() {
    console.log("clicked");
  }
});
export {};
