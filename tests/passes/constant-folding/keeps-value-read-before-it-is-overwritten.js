// A function that runs between the two stores sees both values.
// with: heap-analysis
const settings = {};
function show() {
  console.log(settings.limit);
}
settings.limit = 1;
show();
settings.limit = 7;
show();
