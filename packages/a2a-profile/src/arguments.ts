import { AgentError } from "@earshot/agent-directory";
import { optionChecks } from "@earshot/async-primitives";

export const invalid = (message: string): AgentError => new AgentError("invalid-argument", message);

export const { check, checkEveryOption } = optionChecks(invalid);
