import assert from "node:assert/strict";
import "./breakpoints.test.ts";
import "./launch.test.ts";
import "./stepping.test.ts";
import { check, tried } from "./suite.ts";
import "./values.test.ts";
import "./wire.test.ts";

check("every capability that is claimed has a test", [], async (editor) => {
  const claims = Object.keys((await editor.initializeRequest()).body ?? {});
  assert.deepEqual(claims.sort(), ["exceptionBreakpointFilters", ...tried].sort());
});
