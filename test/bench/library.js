// The built files, as users get them: a TypeScript loader's transform distorts timings.
export * from '../../dist/index.js';
