import type { CommandTable } from "../help.ts";
import { admit } from "./admit.ts";
import { advertise } from "./advertise.ts";
import { browse } from "./browse.ts";
import { check } from "./check.ts";
import { operatorConsole } from "./console.ts";
import { demo } from "./demo.ts";
import { doctor } from "./doctor.ts";
import { inspect } from "./inspect.ts";
import { keygen } from "./keygen.ts";
import { list } from "./list.ts";
import { monitor } from "./monitor.ts";
import { proxy } from "./proxy.ts";
import { publish } from "./publish.ts";
import { query } from "./query.ts";
import { resolve } from "./resolve.ts";
import { revoke } from "./revoke.ts";
import { roster } from "./roster.ts";
import { send } from "./send.ts";
import { sign } from "./sign.ts";
import { zone } from "./zone.ts";

/** Every command, under its heading in the help. */
export const COMMANDS: CommandTable = {
  Agents: [demo, list, send, advertise, inspect, zone],
  Trust: [keygen, sign, admit, revoke, roster],
  Operating: [doctor, operatorConsole],
  "Plain DNS-SD and mDNS": [browse, publish, resolve, proxy],
  Interop: [monitor, query, check],
};
