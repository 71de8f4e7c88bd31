function first(a){var doubled=a*2;return doubled+doubled+arguments[0]}console.log(first(1));
