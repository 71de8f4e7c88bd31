const settings = {};
function show() {
  console.log(settings.limit);
}
settings.limit = 1;
show();
settings.limit = 7;
show();
export {};
