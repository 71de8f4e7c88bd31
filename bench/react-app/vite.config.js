import react from "@vitejs/plugin-react";

// The plug-in's options as JSON. With none it is not even loaded.
const options = process.env.BURNISH_OPTIONS;

export default {
  plugins: [react(), options && (await import("burnish/vite")).default(JSON.parse(options))],
  // Printing a warning for each "use client" of Material UI would be a good part of the plain build's time.
  build: { rolldownOptions: { checks: { moduleLevelDirective: false } } },
};
