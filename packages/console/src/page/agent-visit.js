/** @import { AgentDetail } from "../protocol.ts" */
/** @import { Outcome } from "./visit.js" */
import { agentPanels } from "./agent-panels.js";
import { perform } from "./api.js";
import { changedChecks, checks, obstacleTo } from "./checks.js";
import { admit, revoke } from "./decisions.js";
import { button, heading, note } from "./parts.js";
import { Visit } from "./visit.js";

/**
 * A card that could be admitted is never put on screen in place of another unasked, or an agent could swap it just
 * before the click. Only that card is held still: presence and admission are always the present ones.
 *
 * @extends {Visit<AgentDetail>}
 */
export class AgentVisit extends Visit {
  /** @type {AgentDetail | undefined} What the agent has become, while its card is not on screen. */
  #newer;

  /**
   * @override
   * @param {AgentDetail} agent
   */
  receive(agent) {
    const isHeld = this.shown?.card && agent.state !== "admitted" && hasChanged(this.shown, agent);
    this.#newer = isHeld ? agent : undefined;
    if (!isHeld) this.shown = agent;
  }

  /** @override */
  get isAbsent() {
    return this.isGone || Boolean(this.#latest?.absence) || !this.#latest?.card;
  }

  /** @override */
  get basis() {
    const { state, standing, digest, absence } = this.#latest ?? {};
    return JSON.stringify([state, standing?.entry?.id, digest, Boolean(absence)]);
  }

  /** All that `content` depends on. */
  get state() {
    const { store } = this.frame;
    const { shown, isGone, busyWith, outcome } = this;
    return [shown, this.#newer, isGone, busyWith, outcome, this.#owner, store.isLive, store.canEditRoster];
  }

  get #latest() {
    return this.#newer ?? this.shown;
  }

  /** Another agent, to which the entry that this one is compared with belongs. */
  get #owner() {
    const { id: own, standing, claim = 0 } = this.#latest ?? {};
    return this.frame.store.agents.find(
      (row) => row.entryId === standing?.entry?.id && row.claim > claim && row.id !== own,
    );
  }

  get #hasLeft() {
    return this.isGone || this.#latest?.absence?.reason === null;
  }

  get #mayEdit() {
    return this.frame.store.canEditRoster && !this.busyWith;
  }

  content() {
    const [shown, latest] = [this.shown, this.#latest];
    if (!shown || !latest) return undefined;
    // Without a card there is nothing to compare with another agent's entry.
    const now = !latest.card && this.#owner ? withoutEntry(latest) : latest;
    const isComparable = shown.standing?.entry?.admittedAt === now.standing?.entry?.admittedAt;
    const agent = isComparable ? shown : withoutEntry(shown);
    const { name, card } = agent;
    const alias = card && card.name !== name && `Its card calls it “${card.name}”`;
    const subtitle = [alias, card?.version && `Version ${card.version}`, card?.provider?.organization];
    return [
      heading(name, subtitle.filter(Boolean).join(" · "), this.#buttons(now)),
      this.outcomeNote(),
      this.#news(now) ?? this.#warning(now),
      checks(agent, now),
      ...agentPanels(agent, { choice: this.#choice(now), findTag: this.frame.findTag }),
    ];
  }

  /** @param {AgentDetail} agent */
  #buttons(agent) {
    const { state, standing } = agent;
    const entry = standing?.entry;
    const label = entry ? "Admit as changed" : state === "trusted" ? "Add to roster" : "Admit";
    return [
      button(this.busyWith === "probe" ? "Probing…" : "Probe again", {
        key: "probe",
        available: this.frame.store.isLive && !this.busyWith && !this.#hasLeft,
        press: () => this.act("probe", () => this.#probe(this.shown ?? agent)),
      }),
      isAdmissible(agent) &&
        button(this.busyWith === "admit" ? "Checking…" : label, {
          ...this.#admitting(agent, entry?.id ?? null),
          key: "admit",
          style: this.#owner ? "" : "primary",
        }),
      entry &&
        !this.#owner &&
        button("Revoke", {
          style: "danger",
          available: this.#mayEdit,
          press: () => this.act("revoke", () => revoke(entry)),
        }),
    ];
  }

  /**
   * @param {AgentDetail} agent
   * @param {string | null} replaces
   */
  #admitting(agent, replaces) {
    return {
      available: this.#mayEdit && !this.isAbsent && !this.#newer && agent.state !== "checking",
      press: () => this.act("admit", () => admit(agent, replaces)),
    };
  }

  /**
   * Only the operator knows whether an agent in another place, or with another name, is the approved one.
   *
   * @param {AgentDetail} agent
   */
  #choice(agent) {
    const entry = agent.standing?.entry;
    const isTheSame = agent.claim > 0 && entry?.card.name === agent.card?.name && !this.#owner;
    if (!entry || !isAdmissible(agent) || isTheSame) return undefined;
    const beside = button("Admit as another agent", this.#admitting(agent, null));
    return note("plain", "Not the same agent?", "This keeps both on the roster.", beside);
  }

  /** @param {AgentDetail} agent */
  #warning({ standing }) {
    const owner = this.#owner;
    if (!owner || standing?.status !== "suspended") return undefined;
    const verb = owner.state === "admitted" ? "admits" : "belongs to";
    const text = `It ${verb} “${owner.name}” at ${owner.place}. “Admit as changed” takes it from that agent.`;
    return note("warn", "The entry that it resembles is in use", text);
  }

  /** @param {AgentDetail} agent */
  #news({ absence }) {
    const last = "Below is the last that was seen of it.";
    if (this.#hasLeft) return outdated("This agent has left", last);
    if (absence) return outdated("This agent is away", `${absence.reason} ${last}`);
    if (!this.#newer) return undefined;
    const press = () => {
      this.shown = this.#newer;
      this.#newer = undefined;
      this.forgetOutcome();
      this.frame.redraw();
    };
    const title = this.#newer.card ? "This agent has changed" : "This agent gives no usable card now";
    return outdated(title, "Below is its card as it was.", button("Show it as it is now", { press }));
  }

  /**
   * @param {AgentDetail} before
   * @returns {Promise<Outcome>}
   */
  async #probe(before) {
    /** @type {AgentDetail} */
    const agent = await perform("probe", { id: this.selection.id });
    this.shown = agent;
    this.#newer = undefined;
    const title = `Probed at ${new Date().toLocaleTimeString()}`;
    if (agent.absence) return { tone: "warn", title, text: "It did not answer with a card." };
    if (!agent.card)
      return { tone: "warn", title, text: `It gave no usable card. ${agent.problems[0]?.message}` };
    if (!before.card) return { tone: "good", title, text: "Its card is usable now." };
    if (agent.revision === before.revision) return { tone: "plain", title, text: "Nothing has changed." };
    const isMended = agent.problems.length < before.problems.length;
    const left = isMended
      ? [`Problems: ${agent.problems.length || "none"} (was ${before.problems.length}).`]
      : [];
    const text = [
      "It has changed.",
      ...changedChecks(before, agent),
      ...left,
      "Below is how it is now.",
    ].join(" ");
    return { tone: "warn", title, text };
  }
}

/** @param {AgentDetail} agent */
function isAdmissible(agent) {
  return agent.state !== "admitted" && !obstacleTo(agent);
}

/** @type {(agent: AgentDetail) => AgentDetail} */
function withoutEntry(agent) {
  return { ...agent, standing: null, changes: [] };
}

/**
 * A new verdict on the very same card is no change of the agent's: it follows when a pinned key is revoked. Nor is the
 * new host name or port of a restart, which no entry pins.
 *
 * @type {(before: AgentDetail, now: AgentDetail) => boolean}
 */
function hasChanged(before, now) {
  const [then, served] = [before, now].map(({ original, address, advertisement }) =>
    JSON.stringify([original, [...new Set([address, ...(advertisement?.addresses ?? [])])].sort()]),
  );
  return before.revision !== now.revision && then !== served;
}

/** @type {(title: string, text: string, action?: HTMLElement) => HTMLElement} */
function outdated(title, text, action) {
  const warning = note("warn", title, text, action);
  warning.classList.add("outdated");
  return warning;
}
