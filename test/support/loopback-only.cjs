// Preloaded wherever a cloud's own package looks for credentials, so that a wrong setting fails here and reaches no one.
const { Socket } = require("node:net");

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [options, second] = args.flat();
  const host = (typeof options === "object" ? options.host : typeof second === "string" && second) || "localhost";
  if (!/^(?:127\.\d+\.\d+\.\d+|localhost|::1)$/.test(host)) throw new Error(`A test tried to reach ${host}.`);
  return connect.apply(this, args);
};
