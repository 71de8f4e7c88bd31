// Runs zod's tests as Node loads them, so that no other tool transforms the code under test.
export default {
  test: {
    include: ["src/**/*.test.js"],
    experimental: { viteModuleRunner: false, nodeLoader: false },
    pool: "threads",
    cache: false,
    testTimeout: 60_000,
  },
};
