// Resolves 'roundkeeper' to src, and 'vue' to the build that compiles template strings.
// A game that installs the package and has .vue files needs neither.
export default { resolve: { tsconfigPaths: true, alias: { vue: 'vue/dist/vue.esm-browser.js' } } };
