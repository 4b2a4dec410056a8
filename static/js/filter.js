// The filter box. It finds a field by what the field shows, and by the symptoms that it bears on.

import { forgetKey, keepAs, keptAs } from "./tab_storage.js";

const HANDED_ON = "wizard:filter";
const MAX_NAMED = 5;
// People describe a symptom in a sentence, such as "my task is too slow".
const FILLERS = new Set(["a", "are", "has", "is", "it", "my", "our", "task", "the", "too", "very"]);

function wordsIn(text) {
  const typed = text.normalize("NFKC").toLowerCase().split(/[\s,"“”?!]+/).filter(Boolean);
  const telling = typed.filter((word) => !FILLERS.has(word));
  return telling.length ? telling : typed;
}

// A word may be any part of a key. A symptom must start with it, or "hot" would find "snapshot".
function hasAll(text, symptoms, words) {
  const about = text.toLowerCase();
  const symptomWords = symptoms.toLowerCase().split(" ");
  const isSymptom = (word) => word !== "" && symptomWords.some((each) => each.startsWith(word));
  return words.every((word) => about.includes(word) || word.split("-").every(isSymptom));
}

function filterGroups(words) {
  for (const field of document.querySelectorAll(".field")) {
    const about = `${field.dataset.key} ${field.textContent}`;
    field.classList.toggle("filtered-out", !hasAll(about, field.dataset.symptoms ?? "", words));
  }
  for (const group of document.querySelectorAll(".group")) {
    const found = group.querySelector(".field:not(.filtered-out, [hidden])") !== null;
    group.classList.toggle("filtered-out", words.length > 0 && !found);
    if (words.length) {
      group.dataset.wasOpen ??= group.open;
      group.open = true;
    } else if (group.dataset.wasOpen) {
      group.open = group.dataset.wasOpen === "true" || group.querySelector(".touched") !== null;
      delete group.dataset.wasOpen;
    }
  }
}

function pointToOtherTabs(words) {
  for (const tab of document.querySelectorAll("[data-tab-fields]")) {
    const fields = words.length ? JSON.parse(tab.dataset.tabFields) : [];
    const matches = fields.filter(([, about, symptoms]) => hasAll(about, symptoms, words));
    const labels = [...new Set(matches.map(([label]) => label))];
    const more = labels.length > MAX_NAMED ? ", …" : "";
    tab.querySelector("[data-labels]").textContent = labels.slice(0, MAX_NAMED).join(", ") + more;
    tab.hidden = !labels.length;
  }
}

function filter(text) {
  const words = wordsIn(text);
  filterGroups(words);
  pointToOtherTabs(words);
  document.getElementById("no-match").hidden = !!document.querySelector(".group:not(.filtered-out)");
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "filter") filter(target.value);
});

// The way to another tab takes the filter along, once.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-tab-fields] button")) {
    keepAs(HANDED_ON, document.getElementById("filter").value);
  }
});

document.addEventListener("DOMContentLoaded", () => {
  const text = keptAs(HANDED_ON);
  forgetKey(HANDED_ON);
  const box = document.getElementById("filter");
  if (!box || !text) return;
  box.value = text;
  filter(text);
  box.focus();
});
