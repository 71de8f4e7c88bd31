function look(text){var hidden=1;return eval(text)}console.log(look("hidden"));
