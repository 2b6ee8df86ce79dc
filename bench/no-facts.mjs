// Loaded before a server with --import, it keeps that server from saving anything of its zones.
import { Facts } from "../dist/server/sim/core/facts.js";

const { define } = Facts.prototype;
Facts.prototype.define = function (...args) {
  define.apply(this, args);
  return () => {};
};
