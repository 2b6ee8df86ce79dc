#!/usr/bin/env node
// The command line of populace-core.
import { Command } from "commander";
import { addBuild, run } from "./program.js";

const program = new Command("populace-core");
addBuild(program);
await run(() => program.parseAsync());
