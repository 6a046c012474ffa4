// A thread of the soak: it plays each seed that it is sent.
import { parentPort, workerData } from 'node:worker_threads';
import { playSeed } from './trials.js';

// Refusals and rules that throw are many, and their stacks would take a sixth of the time.
Error.stackTraceLimit = workerData.withStacks ? 30 : 0;

parentPort.on('message', async (seed) => parentPort.postMessage(await playSeed(seed)));
