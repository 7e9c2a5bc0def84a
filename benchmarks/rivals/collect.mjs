// The memory scenario reads a rival twice: as it runs, and after this full collection.
process.on("SIGUSR2", () => globalThis.gc({ type: "major", flavor: "last-resort" }));
