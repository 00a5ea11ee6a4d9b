/** @import { Notice } from "../protocol.ts" */
/** @import { Connection } from "./api.js" */
/** @import { Store } from "./store.js" */
import { byId, element, fill } from "./dom.js";
import { badge, note } from "./parts.js";

/** @type {Record<Connection, { label: string, notice?: Notice }>} */
const CONNECTIONS = {
  connecting: { label: "Connecting" },
  live: { label: "Live" },
  lost: {
    label: "Disconnected",
    notice: {
      severity: "error",
      title: "The console has stopped",
      text: 'This is what it last knew. Run "earshot console" again, and open the link that it prints.',
    },
  },
  silent: {
    label: "No answer",
    notice: {
      severity: "error",
      title: "The console does not answer",
      text: "This is what it last knew. It may be suspended, or the way to it broken. The page goes on trying.",
    },
  },
  refused: {
    label: "Locked",
    notice: {
      severity: "error",
      title: "This page needs its link",
      text: 'Each run has a token of its own. Open the whole link that "earshot console" printed.',
    },
  },
};

let drawn = "";

/**
 * Shows the connection, the sources, and whatever is wrong with either.
 *
 * @param {Store} store
 */
export function drawMasthead({ connection, status, isLive }) {
  const { label, notice } = CONNECTIONS[connection];
  const notices = notice ? [notice] : (status?.notices ?? []);
  const sources = (isLive && status?.sources) || [];
  // A screen reader reads an alert out again whenever it is drawn.
  const state = JSON.stringify([connection, notices, sources]);
  if (state === drawn) return;
  drawn = state;

  document.body.classList.toggle("offline", notice !== undefined);
  fill(byId("connection"), label).dataset.state = connection;
  fill(
    byId("sources"),
    sources.map(({ name, failing }) =>
      element("li", "", badge({ tone: failing ? "warn" : "plain", label: name })),
    ),
  );
  fill(
    byId("notices"),
    notices.map(({ severity, title, text }) => note(severity === "error" ? "bad" : "warn", title, text)),
  );
}
