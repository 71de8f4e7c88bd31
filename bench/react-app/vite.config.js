import react from "@vitejs/plugin-react";

// The plug-in's options as JSON. With none it is not even loaded.
const options = process.env.BURNISH_OPTIONS && JSON.parse(process.env.BURNISH_OPTIONS);
// At -Os the plug-in takes the place of the minifier.
const output = options?.level === "Os" ? { minify: false } : {};

export default {
  plugins: [react(), options && (await import("burnish/vite")).default(options)],
  // Printing a warning for each "use client" of Material UI would be a good part of the plain build's time.
  build: { rolldownOptions: { output, checks: { moduleLevelDirective: false } } },
};
