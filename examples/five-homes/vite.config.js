// Resolves 'roundkeeper' to src. A game that installs the package needs no config.
export default { resolve: { tsconfigPaths: true } };
