// Keeps the draft in this tab, so that reload, Back and Forward lose nothing but secrets.
// What is stored is the copy from which the server has taken the secrets out.

const form = () => document.getElementById("wizard");
const slot = (id) => `draft:${id}`;
// The large documents that this page does not edit. They are stored once, and not on each keystroke.
const parkedSlot = (id) => `parked:${id}`;
let storageIsFull = false;
// Which export is showing. After a reload, an undo must not turn back into its change.
const VIEW = ["_tab", "_undo"];

// Edits that the server has not seen yet. Text that might be a URL, a key or a
// connection string waits until the server has looked at it, and so do rows.
let unseen = {};
const MIGHT_BE_SECRET = /[@:=]|-----/;

function store() {
  const { draftId, safeDraft } = form().dataset;
  const chosen = new FormData(form());
  const view = Object.fromEntries(VIEW.filter((n) => chosen.has(n)).map((n) => [n, chosen.get(n)]));
  const kept = JSON.stringify({ draft: safeDraft, page: location.pathname, unseen, view });
  keep(draftId, slot(draftId), kept);
}

function keep(draftId, name, text) {
  if (storageIsFull) return;
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // Better no draft than a stale one, or one without its parked documents.
    storageIsFull = true;
    sessionStorage.removeItem(slot(draftId));
    sessionStorage.removeItem(parkedSlot(draftId));
  }
}

function adopt() {
  const { draftId, address } = form().dataset;
  // This also turns the entry into a GET, so that the browser forgets what was posted.
  history.replaceState({ draftId }, "", address + location.hash);
  storageIsFull = false;
  keep(draftId, parkedSlot(draftId), form().elements._parked.value);
  store();
}

function redraw(values) {
  const drawn = form();
  // Not the form's own address: without the draft, the server may have drawn an earlier step.
  const here = location.pathname + location.search;
  drawn.inert = drawn.noValidate = true;
  const options = { source: drawn, target: drawn, select: "#wizard", swap: "outerHTML", values };
  return htmx.ajax("POST", here, options).finally(() => (drawn.inert = false));
}

function retype(edits) {
  for (const [name, values] of Object.entries(edits)) {
    for (const input of document.getElementsByName(name)) {
      if (["radio", "checkbox"].includes(input.type)) input.checked = values.includes(input.value);
      else input.value = values[0];
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

async function restore(kept) {
  // Only the draft is sent: the fields on this page were drawn without it.
  const onlyDraft = (event) => {
    for (const name of [...event.detail.formData.keys()]) {
      if (!["_draft", "_parked", "_format", ...VIEW].includes(name)) event.detail.formData.delete(name);
    }
  };
  const stale = form();
  stale.addEventListener("htmx:configRequest", onlyDraft);
  await redraw({ _draft: kept.draft, _parked: kept.parked, ...kept.view }).catch(() => {});
  if (form() === stale) {
    stale.inert = true;
    setTimeout(() => restore(kept), 3000);
  } else if (kept.page === location.pathname) {
    retype(kept.unseen);
  }
}

function begin() {
  const draftId = history.state?.draftId;
  const kept = JSON.parse(sessionStorage.getItem(slot(draftId)));
  if (kept) restore({ ...kept, parked: sessionStorage.getItem(parkedSlot(draftId)) ?? "" });
  else adopt();
}

document.addEventListener("input", ({ target }) => {
  if (!target.name || !target.closest(".field") || target.closest(".grid")) return;
  const values = new FormData(form()).getAll(target.name);
  const risky = target.type !== "datetime-local" && MIGHT_BE_SECRET.test(values.join());
  if (target.type === "password" || risky) delete unseen[target.name];
  else unseen[target.name] = values;
  store();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "wizard") {
    unseen = {};
    adopt();
  } else if (["live", "exports"].includes(target.id)) {
    form().dataset.safeDraft = form().querySelector("[data-safe-draft]").dataset.safeDraft;
    store();
  }
});

// Buttons that change the draft redraw the form where it stands.
document.addEventListener("click", (event) => {
  const button = event.target.closest("#update, [data-in-place]");
  if (!button) return;
  event.preventDefault();
  if (!button.name) return;
  redraw({ [button.name]: button.value }).then(() => document.getElementById(button.id)?.focus());
});

// Following a link to a field adds a history entry, which belongs to the same draft.
addEventListener("hashchange", adopt);
addEventListener("pageshow", (event) => event.persisted && location.reload());
// A step that reports an outage is still the page to show.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 503 || !detail.serverResponse.includes('id="wizard"')) return;
  Object.assign(detail, { shouldSwap: true, isError: false });
});
document.addEventListener("DOMContentLoaded", begin);
