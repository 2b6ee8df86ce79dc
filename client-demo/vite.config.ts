import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../dist/client-demo",
    emptyOutDir: true,
    license: { fileName: "third-party-licenses.md" },
    // Phaser is one large file.
    chunkSizeWarningLimit: 2500,
  },
});
