// `cargo xtask dist js` runs this, once `pack` has written src/generated.

export default {
  input: ["src/index.ts", "src/full.ts"],
  platform: "neutral",
  // What a user loads counts against a limit. The declarations that tsc writes keep the comments.
  output: {
    dir: "dist",
    chunkFileNames: "small-[hash].js",
    comments: false,
    minify: true,
    keepNames: true,
  },
};
