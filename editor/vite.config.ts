import { defineConfig } from "vite";

export default defineConfig({
  base: "/editor/",
  build: {
    outDir: "../dist/editor",
    emptyOutDir: true,
    license: { fileName: "third-party-licenses.md" },
    // The content security policy allows files, and not `data:` addresses.
    assetsInlineLimit: 0,
  },
});
