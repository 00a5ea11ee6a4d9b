import { generateKey, publicKeys, signCard } from "@earshot/a2a-profile";

const SHOP_KEY = generateKey({ keyId: "shop-2026" });
export const SHOP_KEYS = publicKeys(SHOP_KEY);
export const COURIER_KEY = generateKey({ keyId: "courier-7" });
export const signed = (card, key = SHOP_KEY) => signCard(card, key).card;

export const skill = (id, name, description, ...tags) => ({ id, name, description, tags });

export function cardOf(name, url, skills, more = {}) {
  return {
    name,
    description: skills[0].description,
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["application/json"],
    skills,
    ...more,
  };
}

const provider = { organization: "Example Shop", url: "https://shop.example" };
const shop = (name, version, ...skills) =>
  cardOf(name, `https://${name.split(" ")[0].toLowerCase()}.shop.example/a2a`, skills, { version, provider });
const onLocalhost = (name, port, ...skills) => cardOf(name, `http://localhost:${port}/a2a`, skills);

const checkReturn = skill(
  "check-return",
  "Check a return",
  "Says whether an order can still go back.",
  "returns",
);
const refund = skill(
  "issue-refund",
  "Issue a refund",
  "Pays an order back to the card that bought it.",
  "refunds",
);
const billing = signed(
  shop("Billing", "3.1.0", skill("invoice", "Find an invoice", "Finds invoices.", "invoices")),
);
const stock = shop("Stock Levels", "2.0.4", skill("count", "Count stock", "Counts a shelf.", "inventory"));
const payroll = shop("Payroll", "1.8.2", skill("payslip", "Find a payslip", "Finds payslips.", "salary"));
const labels = onLocalhost(
  "Label Printer",
  4005,
  skill("print", "Print a label", "Prints a parcel label.", "labels"),
);
const routes = shop("Route Planner", "0.9.0", skill("plan", "Plan a round", "Orders the stops.", "delivery"));
const notes = onLocalhost("Meeting Notes", 4008, skill("sum", "Summarise", "Sums up a transcript.", "notes"));

/** A shop's agents, one in each state that the console can show. */
export const CAST = {
  billing: { port: 4001, card: billing },
  returns: { port: 4002, card: shop("Returns Desk", "1.2.0", checkReturn) },
  /** Signed, with a member added afterwards. */
  stock: { port: 4003, card: { ...signed(stock), warehouse: "north" } },
  tampered: { port: 4004, card: { ...signed(payroll), version: "1.8.3" } },
  /** Signed, but anyone could serve the same card. */
  labels: { port: 4005, card: signed(labels) },
  stranger: { port: 4006, card: signed(routes, COURIER_KEY) },
  broken: { port: 4007, card: { ...routes, name: "Dock Camera" }, serves: 503 },
  notes: { port: 4008, card: notes },
};

export const NEW_RETURNS = { ...CAST.returns, card: shop("Returns Desk", "1.3.0", checkReturn, refund) };

export const WORK = skill("work", "Work", "Does its work.", "work");

/** The order for a plain agent. */
export const local = (name, port, more = {}) => ({
  port,
  card: cardOf(name, `http://localhost:${port}`, [WORK], more),
});

/** Agents that share one server. */
export function crowd(size) {
  return Array.from({ length: size }, (_, index) => {
    const watch = skill(
      "watch",
      "Watch a shelf",
      "Reports what is on a shelf.",
      "shelf",
      `aisle-${index % 40}`,
    );
    const card = cardOf(`Shelf ${index + 1}`, `http://localhost:5000/${index}/a2a`, [watch]);
    return { port: 5000, cardPath: `/${index}/card.json`, card };
  });
}
