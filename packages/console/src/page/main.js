/** @import { Selection } from "./inspector.js" */
import { correctStep, followAddress, presentStep, takeStep } from "./address.js";
import { follow } from "./api.js";
import { byId } from "./dom.js";
import { Inspector } from "./inspector.js";
import { drawMasthead } from "./masthead.js";
import { queryForTag } from "./search.js";
import { Sidebar } from "./sidebar.js";
import { Store } from "./store.js";

const store = new Store();
const inspector = new Inspector(store, { select, findTag, reselect });
const sidebar = new Sidebar(store, { select, open });

/** @param {Selection} selection */
function select(selection, byArrow = false) {
  takeStep({ selection, isOpen: !byArrow }, byArrow);
  showStep();
}

/** @param {Selection} selection The new id of what is selected. */
function reselect(selection) {
  correctStep({ ...presentStep(), selection });
  sidebar.mark(selection);
}

/**
 * A narrow window shows the lists or the inspector, and a wide one both.
 *
 * @param {boolean} isOpen
 */
function turnTo(isOpen) {
  takeStep({ ...presentStep(), isOpen });
  showStep();
}

function showStep() {
  const { selection, isOpen } = presentStep();
  document.body.classList.toggle("inspecting", isOpen);
  inspector.show(selection);
  sidebar.mark(selection);
}

/** @param {string} tag */
function findTag(tag) {
  backToLists();
  sidebar.search(queryForTag(tag));
}

/** @param {boolean} byKeyboard */
function open(byKeyboard) {
  turnTo(true);
  if (byKeyboard || !byId("search").checkVisibility()) byId("inspector").focus();
}

function backToLists() {
  if (presentStep().isOpen) turnTo(false);
  sidebar.focusList();
}

function draw() {
  drawMasthead(store);
  sidebar.draw();
  inspector.draw();
}

showStep();
followAddress(() => {
  showStep();
  // In a narrow window, what had the focus may be hidden now.
  if (!byId("inspector").checkVisibility()) sidebar.focusList();
  else if (!byId("search").checkVisibility()) byId("inspector").focus();
});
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
    inspector.hear(update);
  },
  (connection) => {
    store.connection = connection;
    draw();
  },
);
