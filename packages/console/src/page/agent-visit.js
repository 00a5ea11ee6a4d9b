/** @import { AgentDetail } from "../protocol.ts" */
/** @import { Outcome } from "./visit.js" */
import { agentPanels } from "./agent-panels.js";
import { perform } from "./api.js";
import { changedChecks, checks, obstacleTo } from "./checks.js";
import { admit, revoke } from "./decisions.js";
import { button, heading, note } from "./parts.js";
import { Visit } from "./visit.js";

/**
 * The card on screen is never replaced unasked, or an agent could swap it just before the click that admits it.
 *
 * @extends {Visit<AgentDetail>}
 */
export class AgentVisit extends Visit {
  /** @type {AgentDetail | undefined} What the agent has become, while that is not on screen. */
  #newer;

  /**
   * @override
   * @param {AgentDetail} agent
   */
  receive(agent) {
    const differs = this.shown !== undefined && hasChanged(this.shown, agent);
    this.#newer = differs ? agent : undefined;
    if (!differs) this.shown = agent;
  }

  /** All that `content` depends on. */
  get state() {
    const { store } = this.frame;
    const { isGone, busyWith, outcome } = this;
    const news = [this.#newer && !this.#newer.card, this.#holder?.place];
    return [this.#agent, isGone, busyWith, outcome, news, store.isLive, store.canEditRoster];
  }

  /**
   * An agent that has left or changed is shown as it was, but never with an entry that has gone since.
   *
   * @returns {AgentDetail | undefined}
   */
  get #agent() {
    const { shown } = this;
    const entry = shown?.standing?.entry;
    if (!entry || !(this.isGone || this.#newer) || this.frame.store.hasEntry(entry.id)) return shown;
    const state = shown.byKey ? "trusted" : shown.card ? "unadmitted" : "unusable";
    return { ...shown, state, standing: null, changes: [] };
  }

  /** Another agent, which is admitted by the entry that this one is compared with. */
  get #holder() {
    const entry = this.shown?.standing?.entry;
    return this.frame.store.agents.find(
      ({ id, state, entryId }) => entryId === entry?.id && state === "admitted" && id !== this.selection.id,
    );
  }

  get #mayEdit() {
    return this.frame.store.canEditRoster && !this.busyWith;
  }

  content() {
    const agent = this.#agent;
    if (!agent) return undefined;
    const { name, card } = agent;
    const alias = card && card.name !== name && `Its card calls it “${card.name}”`;
    const subtitle = [alias, card?.version && `Version ${card.version}`, card?.provider?.organization];
    return [
      heading(name, subtitle.filter(Boolean).join(" · "), this.#buttons(agent)),
      this.outcomeNote(),
      this.#news() ?? this.#warning(agent),
      checks(agent),
      ...agentPanels(agent, { choice: this.#choice(agent), findTag: this.frame.findTag }),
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
        available: this.frame.store.isLive && !this.busyWith && !this.isGone,
        press: () => this.act("probe", () => this.#probe(agent)),
      }),
      isAdmissible(agent) &&
        button(this.busyWith === "admit" ? "Checking…" : label, {
          ...this.#admitting(agent, entry?.id ?? null),
          key: "admit",
          style: this.#holder ? "" : "primary",
        }),
      entry &&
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
      available: this.#mayEdit && !this.isGone && !this.#newer,
      press: () => this.act("admit", () => admit(agent, replaces)),
    };
  }

  /**
   * Only the operator knows whether an agent in another place is the approved one or its namesake.
   *
   * @param {AgentDetail} agent
   */
  #choice(agent) {
    const entry = agent.standing?.entry;
    if (!entry || !isAdmissible(agent) || (entry.cardUrl === agent.cardUrl && !this.#holder))
      return undefined;
    const beside = button("Admit as another agent", this.#admitting(agent, null));
    return note("plain", "Not the same agent?", "This keeps both on the roster.", beside);
  }

  /** @param {AgentDetail} agent */
  #warning({ standing }) {
    const holder = this.#holder;
    if (!holder || standing?.status !== "suspended") return undefined;
    const text = `It admits “${holder.name}” at ${holder.place}. Replacing or revoking it here shuts that agent out.`;
    return note("warn", "The entry that it resembles is in use", text);
  }

  #news() {
    if (this.isGone) return outdated("This agent has left", "Below is the last that was seen of it.");
    if (!this.#newer) return undefined;
    const press = () => {
      this.shown = this.#newer;
      this.#newer = undefined;
      this.forgetOutcome();
      this.frame.redraw();
    };
    const title = this.#newer.card ? "This agent has changed" : "This agent gives no usable card now";
    return outdated(
      title,
      "Below is how it was when you opened it.",
      button("Show it as it is now", { press }),
    );
  }

  /**
   * @param {AgentDetail} before
   * @returns {Promise<Outcome>}
   */
  async #probe(before) {
    /** @type {AgentDetail} */
    const agent = await perform("probe", { id: before.id });
    this.shown = agent;
    this.#newer = undefined;
    const title = `Probed at ${new Date().toLocaleTimeString()}`;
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

/**
 * A new verdict on the very same card is no change of the agent's: it follows when a pinned key is revoked.
 *
 * @type {(before: AgentDetail, now: AgentDetail) => boolean}
 */
function hasChanged(before, now) {
  const [then, served] = [before, now].map(({ original, cardUrl, address, advertisement }) =>
    JSON.stringify([original, cardUrl, address, advertisement?.addresses]),
  );
  return before.revision !== now.revision && then !== served;
}

/** @type {(title: string, text: string, action?: HTMLElement) => HTMLElement} */
function outdated(title, text, action) {
  const warning = note("warn", title, text, action);
  warning.classList.add("outdated");
  return warning;
}
