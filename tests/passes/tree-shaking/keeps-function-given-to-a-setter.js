// These stores look like the definitions of methods.
// with: --assume=whole-program
class App {
  static set whenReady(run) { run(); }
}
class Button {
  set clickAction(run) { run(); }
}
App.whenReady = function () { console.log("ready"); };
Object.assign(Button.prototype, { clickAction() { console.log("clicked"); } });
