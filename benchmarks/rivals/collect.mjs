// The memory scenario reads a rival twice: as it runs, and after this full collection.
// The usual SIGUSR2 would shut Colyseus down.
process.on("SIGURG", () => globalThis.gc({ type: "major", flavor: "last-resort" }));
