const settings = {};
settings.limit = void 0;
settings.limit = 7;
function show() {
  console.log(7);
}
[1, 2].forEach(show);
export {};
