/** @import { AgentDetail } from "../protocol.ts" */
/** @import { Outcome } from "./visit.js" */
import { agentPanels } from "./agent-panels.js";
import { perform } from "./api.js";
import { checks } from "./checks.js";
import { pinText, revoke } from "./entry-visit.js";
import { button, heading, note } from "./parts.js";
import { focusable, Visit } from "./visit.js";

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
    const { shown, isGone, busyWith, outcome } = this;
    return [shown, isGone, busyWith, outcome, this.#newer !== undefined, store.isLive, store.canEditRoster];
  }

  content() {
    const agent = this.shown;
    if (!agent) return undefined;
    const { name, card } = agent;
    const alias = card && card.name !== name && `Its card calls it “${card.name}”`;
    const subtitle = [alias, card && `Version ${card.version}`, card?.provider?.organization];
    return [
      heading(name, subtitle.filter(Boolean).join(" · "), this.#buttons(agent)),
      this.#news(),
      checks(agent),
      ...agentPanels(agent),
    ];
  }

  /** @param {AgentDetail} agent */
  #buttons(agent) {
    const { store } = this.frame;
    const { state, standing, endpoint, signature } = agent;
    const isIdle = store.isLive && !this.busyWith;
    const mayEdit = isIdle && store.canEditRoster;
    const isAdmissible = state !== "admitted" && endpoint !== null && signature.status !== "invalid";
    const entry = state === "admitted" && standing?.entry;
    const admitLabel =
      state === "suspended" ? "Admit as changed" : state === "trusted" ? "Add to roster" : "Admit";
    return [
      button(this.busyWith === "probe" ? "Probing…" : "Probe again", {
        key: "probe",
        available: isIdle && !this.isGone,
        press: () => this.act("probe", () => this.#probe(agent)),
      }),
      isAdmissible &&
        button(this.busyWith === "admit" ? "Checking…" : admitLabel, {
          key: "admit",
          style: "primary",
          available: mayEdit && !this.isGone && !this.#newer,
          press: () => this.act("admit", () => admit(agent)),
        }),
      entry &&
        button("Revoke", {
          style: "danger",
          available: mayEdit,
          press: () => this.act("revoke", () => revoke(entry)),
        }),
    ];
  }

  #news() {
    if (this.isGone) return outdated("This agent has left", "Below is the last that was seen of it.");
    if (!this.#newer) return this.outcomeNote(this.shown?.state === "admitted");
    const press = () => {
      this.shown = this.#newer;
      this.#newer = this.outcome = undefined;
      this.frame.redraw();
    };
    const text = this.outcome?.tone === "bad" ? this.outcome.text : "Below is how it was when you opened it.";
    return outdated("This agent has changed", text, button("Show it as it is now", { press }));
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
    if (!agent.card) return { tone: "warn", title, text: "It gave no usable card." };
    return agent.revision === before.revision
      ? { tone: "plain", title, text: "Nothing has changed." }
      : { tone: "warn", title, text: "It has changed. Below is how it is now." };
  }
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
  const warning = focusable(note("warn", title, text, action));
  warning.classList.add("outdated");
  return warning;
}

/** @type {(agent: AgentDetail) => Promise<Outcome>} */
async function admit({ id, revision }) {
  const entry = await perform("admit", { id, revision });
  return { tone: "good", title: "Admitted", text: pinText(entry), onRoster: true };
}
