/** @import { Selection } from "./inspector.js" */
import { followAddress, putInAddress, selectionInAddress } from "./address.js";
import { follow } from "./api.js";
import { byId } from "./dom.js";
import { Inspector } from "./inspector.js";
import { drawMasthead } from "./masthead.js";
import { queryForTag } from "./search.js";
import { Sidebar } from "./sidebar.js";
import { Store } from "./store.js";

const store = new Store();
const inspector = new Inspector(store, { select, findTag });
const sidebar = new Sidebar(store, { select, open });

/** @param {Selection} selection */
function select(selection, byArrow = false) {
  putInAddress(selection, byArrow);
  show(selection);
}

/** @param {Selection | undefined} selection */
function show(selection) {
  inspector.show(selection);
  sidebar.mark(selection);
}

function showAddress() {
  const selection = selectionInAddress();
  document.body.classList.toggle("inspecting", selection !== undefined);
  show(selection);
}

/** @param {string} tag */
function findTag(tag) {
  backToLists();
  sidebar.search(queryForTag(tag));
}

/**
 * A narrow window shows the lists or the inspector, and a wide one both.
 *
 * @param {boolean} byKeyboard
 */
function open(byKeyboard) {
  document.body.classList.add("inspecting");
  if (byKeyboard || !byId("search").checkVisibility()) byId("inspector").focus();
}

function backToLists() {
  document.body.classList.remove("inspecting");
  sidebar.focusList();
}

function draw() {
  drawMasthead(store);
  sidebar.draw();
  inspector.draw();
}

showAddress();
followAddress(showAddress);
byId("back").addEventListener("click", backToLists);

document.addEventListener("keydown", (event) => {
  // In the search box a slash is text, and Escape clears it.
  if (event.target === byId("search") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") backToLists();
  if (event.key === "/") {
    event.preventDefault();
    backToLists();
    sidebar.focusSearch();
  }
});

void follow(
  (update, isFirst) => {
    store.apply(update, isFirst);
    draw();
    const id = inspector.selection?.id ?? "";
    const touchesSelection = update.gone.includes(id) || update.agents.some((row) => row.id === id);
    if (touchesSelection || update.roster) inspector.refresh();
  },
  (connection) => {
    store.connection = connection;
    draw();
  },
);
