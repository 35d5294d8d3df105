// The page's tests are one process, so that they share one browser.
import "./source.mjs";
import "./findings.mjs";
import "./functions.mjs";
import "./search.mjs";
import "./live.mjs";
import "./scratchpad.mjs";
import "./snapshots.mjs";
import "./compare.mjs";
import "./declarations.mjs";
import "./typescript.mjs";
import "./bad-input.mjs";
import "./keyboard.mjs";
import "./accessibility.mjs";
import "./large.mjs";
