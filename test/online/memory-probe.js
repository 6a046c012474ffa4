// Loaded into a server by the load run, which asks it for its memory and CPU time.
process.on('message', (message) => {
  if (message !== 'usage') return;
  globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ ...process.memoryUsage(), cpuMs: (user + system) / 1000 });
});
