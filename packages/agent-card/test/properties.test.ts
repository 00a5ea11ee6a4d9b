import fc from "fast-check";
import { expect, test } from "vitest";
import {
  capabilitiesOf,
  isInterfaceSigned,
  matchSkills,
  readCard,
  signCard,
  verifyCard,
} from "../src/index.ts";
import { card, endpoint, jwks, key, vectors } from "./fixtures.ts";
import { sdkAccepts, sdkSign } from "./sdk.ts";

const seed = 8785;
const text = fc.oneof(
  { arbitrary: fc.constantFrom("a", "b", "é🌱"), weight: 12 },
  fc.constant(""),
  fc.string(),
);
const name = fc.constantFrom("a", "b", "a/b", "10", "9", "constructor");
const few = (arbitrary) => fc.array(arbitrary, { maxLength: 2 });
const named = (arbitrary) => fc.dictionary(name, arbitrary, { maxKeys: 2, noNullPrototype: true });
const some = (members) => fc.record(members, { requiredKeys: [], noNullPrototype: true });

const flow = fc.record({ tokenUrl: text, scopes: named(text) });
const scheme = fc.oneof(
  fc.record({ mtlsSecurityScheme: some({ description: text }) }),
  fc.record({ apiKeySecurityScheme: fc.record({ location: text, name: text }) }),
  fc.record({ oauth2SecurityScheme: fc.record({ flows: fc.record({ clientCredentials: flow }) }) }),
);
const extension = some({ uri: text, required: fc.boolean(), params: named(fc.jsonValue({ maxDepth: 2 })) });

/** Well-typed 1.0 cards, rich in the empty values on which signers disagree. */
const cards = some({
  description: text,
  iconUrl: text,
  shelf: text,
  supportedInterfaces: text.map((tenant) => [{ ...endpoint, tenant }]),
  capabilities: some({ streaming: fc.boolean(), extensions: few(extension) }),
  skills: few(fc.record({ id: text, name: text, description: text, tags: few(text), examples: few(text) })),
  securitySchemes: named(scheme),
  securityRequirements: few(some({ schemes: named(some({ list: few(text) })) })),
}).map((changes) => JSON.parse(JSON.stringify(card(changes))));

const newNames = [
  "url",
  "tenant",
  "type",
  "securityRequirements",
  "supportedInterfaces",
  "preferredTransport",
  "x",
];
const edit = fc.record({
  place: fc.nat(),
  member: fc.oneof(fc.nat(), fc.constantFrom(...newNames)),
  value: fc.oneof(
    fc.constantFrom(undefined, null, "", false, 0, [], {}, [{}], "https://other.example"),
    fc.jsonValue({ maxDepth: 2 }),
  ),
});

function containersOf(value) {
  return typeof value === "object" && value !== null
    ? [value, ...Object.values(value).flatMap(containersOf)]
    : [];
}

/** Sets, adds or removes one member or element, anywhere but in the signatures. */
function edited({ signatures, ...original }, { place, member, value }) {
  const copy = structuredClone(original);
  const containers = containersOf(copy);
  const target = containers[place % containers.length];
  const names = Object.keys(target);
  if (Array.isArray(target)) target.splice(place % (target.length + 1), 0, value);
  else target[typeof member === "string" ? member : (names[member % names.length] ?? "x")] = value;
  return JSON.parse(JSON.stringify({ ...copy, signatures }));
}

/** Every leaf that says something, outside the given pointers. Indexes are left out, as pruning shifts them. */
function statements(value, skipped, pointer = "", path = "") {
  if (skipped.includes(pointer) || pointer === "/signatures" || value === null || value === "") return [];
  if (typeof value !== "object") return [`${path}=${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([step, child]) => {
    const escaped = step.replaceAll("~", "~0").replaceAll("/", "~1");
    return statements(
      child,
      skipped,
      `${pointer}/${escaped}`,
      `${path}/${Array.isArray(value) ? "-" : escaped}`,
    );
  });
}

test("@a2a-js/sdk accepts our signature exactly when we do not warn that it will not", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(cards, async (input) => {
    const { card: signed, warnings } = signCard(input, key);
    const accepted = await sdkAccepts(signed, key);
    seen.add(accepted);
    expect(accepted).toBe(!warnings.some(({ code }) => code === "sdk-differs"));
    expect((await verifyCard(signed, jwks, { specificationOnly: true })).status).toBe("verified");
  });
  await fc.assert(property, { seed, numRuns: 300 });
  expect(seen.size).toBe(2);
});

test("we accept whatever well-typed card @a2a-js/sdk signs", async () => {
  const property = fc.asyncProperty(cards, async (input) => {
    expect((await verifyCard(await sdkSign(input, key), jwks)).status).toBe("verified");
  });
  await fc.assert(property, { seed, numRuns: 300 });
});

test("an edit to a signed card breaks the signature, is listed as unsigned, or says nothing new", async () => {
  const outcomes = new Set();
  const verified = fc.constantFrom(...vectors.filter((vector) => vector.expect === "verified"));
  const property = fc.asyncProperty(
    verified,
    edit,
    async ({ card: original, jwks, unsigned = [] }, change) => {
      const input = edited(original, change);
      const result = await verifyCard(input, jwks);
      outcomes.add(`${result.status} ${result.unsigned.length > unsigned.length}`);
      if (result.status !== "verified") return;

      const before = statements(original, []);
      const added = statements(input, result.unsigned).filter((statement) => !before.includes(statement));
      // A plain false is the one default that is a leaf.
      expect(added.filter((statement) => !/\/(required|pkceRequired)=false$/.test(statement))).toEqual([]);

      const reading = readCard(input);
      const trusted = reading.card?.supportedInterfaces.filter((entry) =>
        isInterfaceSigned(reading, result, entry),
      );
      expect(readCard(original).card.supportedInterfaces).toEqual(expect.arrayContaining(trusted ?? []));
    },
  );
  await fc.assert(property, { seed, numRuns: 1500 });
  expect([...outcomes].sort()).toEqual(["invalid false", "verified false", "verified true"]);
});

test("any damage gives either an error or a card that is safe to use", () => {
  const property = fc.property(
    fc.constantFrom(...vectors),
    fc.array(edit, { maxLength: 4 }),
    (vector, changes) => {
      const input = changes.reduce(edited, vector.card);
      const { card: read, original, problems } = readCard(input);
      expect(original).toEqual(input);
      expect(read === null).toBe(problems.some(({ severity }) => severity === "error"));
      if (read === null) return;

      expect(read.supportedInterfaces.length).toBeGreaterThan(0);
      expect(matchSkills(read, { text: "zzz", tags: ["zzz"], inputMode: "a/b", outputMode: "a/b" })).toEqual(
        [],
      );
      expect(capabilitiesOf(read).streaming).toBe(input.capabilities?.streaming === true);
      expect(readCard(read).problems.filter(({ code }) => code === "wrong-type")).toEqual([]);
    },
  );
  fc.assert(property, { seed, numRuns: 1500 });
});
