// A module that awaits holds up its importers, but not its siblings.
import assert from "node:assert";
import "./fixtures/slow.mjs";
import "./fixtures/quick.mjs";
import { order } from "./fixtures/order.mjs";

assert.deepStrictEqual(order, ["slow starts", "quick", "slow ends"]);

const attempt = () => import("./fixtures/rejects.mjs").catch((error) => error);
const error = await attempt();
assert.strictEqual(error.message, "rejected");
assert.strictEqual(await attempt(), error);

await assert.rejects(import("./fixtures/imports_absent.mjs"), {
  name: "SyntaxError",
  message: "The requested module './order.mjs' does not provide an export named 'absent'",
});
