/* global self */

/**
 * Keeps count of what would keep Node running: timers, open channels and requests. A worker never
 * ends by itself, so nothing else tells that a program has. Gives the set of them.
 */
export function trackHandles() {
  const handles = new Set();
  const { setTimeout, setInterval, clearTimeout, fetch, MessageChannel } = self;

  self.setTimeout = (callback, delay, ...rest) => {
    const id = setTimeout(() => (handles.delete(id), callback(...rest)), delay);
    handles.add(id);
    return id;
  };
  self.setInterval = (...given) => {
    const id = setInterval(...given);
    handles.add(id);
    return id;
  };
  self.clearTimeout = self.clearInterval = (id) => {
    handles.delete(id);
    clearTimeout(id);
  };
  self.fetch = (...given) => {
    const request = fetch(...given).finally(() => handles.delete(request));
    handles.add(request);
    return request;
  };
  self.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      handles.add(this);
      for (const port of [this.port1, this.port2]) {
        const close = port.close.bind(port);
        port.close = () => (handles.delete(this), close());
      }
    }
  };
  return handles;
}
