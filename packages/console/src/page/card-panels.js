/** @import { AgentCard, AgentSkill } from "../protocol.ts" */
/** @import { Mark } from "./parts.js" */
import { element } from "./dom.js";
import { button, code, facts, items, line, panel, quiet } from "./parts.js";

/**
 * @param {AgentCard} card
 * @param {Mark} mark
 * @param {(tag: string) => void} findTag
 */
export function skillsPanel({ skills }, mark, findTag) {
  const listed = skills.map((each) => skill(each, findTag));
  return panel("Skills", mark, skills.length > 0 ? items(listed) : quiet("The card lists none."));
}

/**
 * @param {AgentSkill} skill
 * @param {(tag: string) => void} findTag
 */
function skill({ id, name, description, tags, examples = [], inputModes = [], outputModes = [] }, findTag) {
  const chips = tags.map((tag) => {
    const chip = button(tag, { key: `tag ${id} ${tag}`, style: "tag", press: () => findTag(tag) });
    chip.title = "Find all with this tag";
    return chip;
  });
  return [
    line(element("strong", "", name), code(id), chips),
    element("p", "", description),
    ...examples.map((example) => quiet(`Example: ${example}`)),
    quiet(inputModes.length > 0 && `Input: ${inputModes.join(", ")}`),
    quiet(outputModes.length > 0 && `Output: ${outputModes.join(", ")}`),
  ];
}

/**
 * Its URLs are text, never links or images: opening one would tell a stranger who is looking.
 *
 * @param {AgentCard} card
 * @param {Mark} mark
 */
export function cardPanel(card, mark) {
  const { extensions = [], ...flags } = card.capabilities;
  const offered = Object.entries(flags).flatMap(([name, isOn]) => (isOn ? name : []));
  const needs = card.securityRequirements?.map(({ schemes = {} }) => Object.keys(schemes).join(" and "));
  return panel(
    "Card",
    mark,
    facts([
      ["Name", card.name],
      ["Version", card.version],
      ["Description", card.description],
      ["Provider", card.provider?.organization, code(card.provider?.url)],
      ["Documentation", code(card.documentationUrl)],
      ["Icon", code(card.iconUrl)],
      ["Capabilities", offered.join(", ")],
      [
        "Extensions",
        ...extensions.map(({ uri = "", required }) => code(required ? `${uri} (required)` : uri)),
      ],
      ["Input", card.defaultInputModes.join(", ")],
      ["Output", card.defaultOutputModes.join(", ")],
      ["Credentials", needs?.map((names) => names || "none").join(", or ")],
    ]),
  );
}
