// Outlives the process that started it, to tidy up what that could not. Each line of its input is a message:
//   { group, signal }  Send that signal to a process group at the end. With no signal, forget the group.
//   { folder }         Remove it at the end.
//   { within, test }   Kill the parent, unless it says this again within so many milliseconds.
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";

const parent = process.ppid;
const signals = new Map();
const folders = [];
let deadline;

function kill(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone already.
  }
}

function endBlockedRun({ within, test }) {
  console.error(`\nThe tests have been blocked for ${within / 1000} seconds, and are stopped. The last was: ${test}`);
  kill(parent, "SIGKILL");
}

for await (const line of createInterface(process.stdin)) {
  const message = JSON.parse(line);
  if (message.signal) signals.set(message.group, message.signal);
  else signals.delete(message.group);
  if (message.folder) folders.push(message.folder);
  if (message.within) {
    clearTimeout(deadline);
    deadline = setTimeout(endBlockedRun, message.within, message);
  }
}

clearTimeout(deadline);
for (const [group, signal] of signals) kill(-group, signal);
for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
