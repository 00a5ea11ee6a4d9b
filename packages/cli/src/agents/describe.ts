import type { AgentFacts, Endpoint } from "@earshot/a2a-profile";
import { type Span, type Style, styled } from "../terminal/text.ts";

type Signature = AgentFacts["signature"];

const SIGNATURE_STYLES: Record<Signature["status"], Style> = {
  verified: "green",
  invalid: "red",
  "unknown-key": "yellow",
  unsigned: "dim",
};

export function signatureSpan({ status }: Signature, text: string = status): Span {
  return styled(SIGNATURE_STYLES[status], text);
}

export function signatureText({ status, keyId, reason }: Signature): string {
  if (status === "unsigned") return "unsigned";
  return `${status}${keyId === null ? "" : `, key ${keyId}`}${reason === null ? "" : `. ${reason}`}`;
}

export function signatureJson({ status, keyId, unsigned }: Signature): unknown {
  return { status, keyId, unsigned };
}

export function problemText({ pointer, message }: { pointer?: string; message: string }): string {
  return pointer ? `${pointer}: ${message}` : message;
}

/** Why an agent has no card, which is its first problem. */
export function causeText({ problems: [first] }: Pick<AgentFacts, "problems">): string {
  return first ? problemText(first) : "";
}

export function endpointText({ url, protocolBinding, protocolVersion, tenant }: Endpoint): string {
  return `${url} (${protocolBinding} ${protocolVersion}${tenant ? `, tenant ${tenant}` : ""})`;
}
