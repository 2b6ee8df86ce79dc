import { defineConfig } from "vite";

export default defineConfig({
  base: "/editor/",
  build: {
    outDir: "../dist/editor",
    emptyOutDir: true,
    // The content security policy allows files, and not `data:` addresses.
    assetsInlineLimit: 0,
  },
});
