var shared=1;function helper(){}console.log(globalThis.shared,typeof globalThis.helper);
