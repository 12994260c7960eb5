import { bundle, COMMANDS } from "./bundle.js";

await bundle(COMMANDS, "dist");
