// `{ get: undefined }` makes an accessor, which ignores stores.
(function () {
  const record = { size: 1 };
  [record].forEach((it) => Object.defineProperty(it, "size", { get: undefined }));
  record.size = 2;
  console.log(record.size);
})();
