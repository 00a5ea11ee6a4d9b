import type { Agent, AgentFacts } from "@earshot/a2a-profile";
import { shortUrl, tagsOf } from "@earshot/console";
import { signatureJson, signatureSpan } from "../agents/describe.ts";
import { type Span, styled } from "../terminal/text.ts";
import type { View } from "./feed.ts";

/** An agent whose card is still on its way has had no verdict. */
export type ListedAgent = AgentFacts & Partial<Pick<Agent, "id" | "admitted" | "places">>;

function tagsOrTrouble({ card, problems }: ListedAgent): Span {
  return card ? tagsOf(card).join(", ") : styled("red", `no card (${problems[0]?.code})`);
}

export const AGENT_VIEW: View<ListedAgent> = {
  noun: "agent",
  key: "agent",
  columns: [
    { title: "NAME", cell: ({ name }) => name },
    { title: "TAGS", cell: tagsOrTrouble },
    { title: "SIGNATURE", cell: ({ card, signature }) => (card ? signatureSpan(signature) : "-") },
    { title: "ADMITTED", cell: ({ admitted }) => (admitted ? styled("green", "yes") : "no") },
    { title: "URL", cell: ({ cardUrl }) => shortUrl(cardUrl ?? "") },
  ],
  nameOf: ({ name }) => name,
  toJson: ({
    id = null,
    name,
    cardUrl,
    card,
    signature,
    admitted = false,
    endpoints,
    places = [],
    problems,
  }) => ({
    id,
    name,
    cardUrl,
    card,
    signature: signatureJson(signature),
    admitted,
    endpoints,
    places,
    problems,
  }),
};
