import type { AgentSkill } from "@earshot/agent-card";

export interface DemoRole {
  readonly name: string;
  readonly skill: AgentSkill;
  answer(question: string): string;
}

const RETURN_DAYS = 30;

const ORDERS = new Map([
  ["1042", { item: "kettle", price: 39, daysAgo: 9 }],
  ["1043", { item: "toaster", price: 25, daysAgo: 44 }],
]);

type Order = NonNullable<ReturnType<typeof ORDERS.get>>;

function aboutOrder(say: (order: Order) => string): (question: string) => string {
  return (question) => {
    const order = ORDERS.get(/\d+/.exec(question)?.[0] ?? "");
    return order ? say(order) : "I know of no such order.";
  };
}

/** The agents of a small shop. */
export const CAST: readonly DemoRole[] = [
  {
    name: "Billing",
    skill: {
      id: "explain-charge",
      name: "Explain a charge",
      description: "What an order cost",
      tags: ["billing"],
    },
    answer: aboutOrder(({ item, price }) => `The ${item} cost ${price} euros.`),
  },
  {
    name: "Returns v1.2",
    skill: {
      id: "check-return",
      name: "Check a return",
      description: "Whether it can go back",
      tags: ["returns"],
    },
    answer: aboutOrder(({ item, daysAgo }) =>
      daysAgo <= RETURN_DAYS
        ? `Yes, the ${item} can go back for another ${RETURN_DAYS - daysAgo} days.`
        : `No, the ${item} came more than ${RETURN_DAYS} days ago.`,
    ),
  },
  {
    name: "Shipping",
    skill: {
      id: "track-parcel",
      name: "Track a parcel",
      description: "When an order came",
      tags: ["shipping"],
    },
    answer: aboutOrder(({ item, daysAgo }) => `The ${item} was delivered ${daysAgo} days ago.`),
  },
];
