import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../dist/client-demo",
    emptyOutDir: true,
    // Phaser is one large file.
    chunkSizeWarningLimit: 2500,
  },
});
