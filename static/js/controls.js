// Rows, time pickers, delimiters and scripts.

function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const grid = target.closest(".grid");
  if (target.matches("[data-add-row]")) {
    const rows = grid.querySelector(".grid-rows");
    rows.append(grid.querySelector("template").content.cloneNode(true));
    rows.lastElementChild.querySelector("input").focus();
  } else if (target.matches("[data-remove-row]")) {
    target.closest(".grid-row").remove();
    grid.querySelector("[data-add-row]").focus();
    changed(grid);
  }
});

htmx.onLoad((root) => {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const select of root.querySelectorAll("[data-own-zone]")) {
    if ([...select.options].some((option) => option.value === own)) select.value = own;
  }
});

// A half-filled picker fires no input event, and its value is empty. The server is told so,
// or it would take the time for one that is not set.
const UNFINISHED = "(unfinished)";

function markUnfinishedTimes(fields) {
  for (const picker of document.querySelectorAll(".moment input")) {
    if (picker.validity.badInput) fields.set(picker.name, UNFINISHED);
  }
}

document.addEventListener("formdata", ({ formData }) => markUnfinishedTimes(formData));
document.addEventListener("htmx:configRequest", ({ detail }) => markUnfinishedTimes(detail.formData));
document.addEventListener("focusout", ({ target }) => {
  if (target.matches(".moment input") && target.value === "") changed(target);
});

// A delimiter is either one of the choices or the text beside them.
document.addEventListener("input", ({ target }) => {
  const options = target.closest(".options:has(.other-delimiter)");
  if (!options) return;
  for (const input of options.querySelectorAll("input")) {
    if (input.type === "radio") input.checked &&= target.type === "radio";
    else if (input !== target) input.value = "";
  }
});

// A limit is either a number or "No limit".
document.addEventListener("input", ({ target }) => {
  const rate = target.closest(".rate");
  const noLimit = rate?.querySelector("[type=checkbox]");
  if (!noLimit) return;
  if (target === noLimit) {
    if (noLimit.checked) rate.querySelector("[type=text]").value = "";
  } else if (target.type === "text") {
    noLimit.checked = false;
  }
}, { capture: true });

// A text area has no line numbers, so a script's findings and recipes put the caret at their spot.
function selectWordAt(area, start) {
  const [word] = area.value.slice(start, start + 200).match(/^`?[\p{L}\p{N}_]+|^./su) ?? [""];
  const backtick = word.length > 1 && word.startsWith("`") ? 1 : 0;
  // A browser scrolls to the caret when the area gets the focus, but not to a selection.
  area.blur();
  area.setSelectionRange(start, start);
  area.focus();
  area.setSelectionRange(start + backtick, start + word.length);
}

let pressed = null; // the button of a text area's field that is having the form drawn again

document.addEventListener("click", ({ target }) => {
  const area = target.closest(".field")?.querySelector("textarea");
  if (area && target.matches("[data-caret]")) selectWordAt(area, Number(target.dataset.caret));
  if (!target.matches("[data-in-place]")) return;
  pressed = area ? { areaId: area.id, placeholder: target.dataset.placeholder } : null;
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "wizard" || !pressed) return;
  const { areaId, placeholder } = pressed;
  pressed = null;
  const area = document.getElementById(areaId);
  if (!area) return;
  const start = placeholder ? area.value.indexOf(placeholder) : -1;
  if (start >= 0) selectWordAt(area, start);
  else area.focus({ preventScroll: true });
});
