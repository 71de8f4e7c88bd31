console.log(RangeError("far",{cause:1})instanceof RangeError);export{};
