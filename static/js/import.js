// Refuses too many files and wrong tags before the files are sent, and says that an import has begun.
const form = document.getElementById("import");
const chooser = form.elements.uploads;
const refusal = document.getElementById("too-many-files");
const progress = document.getElementById("importing");

function isTooMuch() {
  const files = [...chooser.files];
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  return files.length > Number(chooser.dataset.maxFiles) || bytes > Number(chooser.dataset.maxBytes);
}

chooser.addEventListener("change", () => (refusal.hidden = !isTooMuch()));

// A page that comes back with an error has lost its files. So the form first goes without them,
// which imports nothing. Return the field for tags as the server draws it, if it has an error.
async function faultyTagsField() {
  if (!form.elements.tags.value) return null;
  const body = new FormData(form);
  body.delete(chooser.name);
  const response = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector("#div_id_tags:has([aria-invalid])");
}

let isChecking = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isTooMuch()) return chooser.focus();
  if (isChecking) return;
  isChecking = true;
  // If the server cannot be asked, sending the form shows why.
  const faulty = await faultyTagsField().catch(() => null);
  isChecking = false;
  if (faulty) {
    document.getElementById("div_id_tags").replaceWith(faulty);
    form.elements.tags.focus();
  } else {
    progress.textContent = progress.dataset.text;
    // The checkbox named "submit" hides the form's own method.
    HTMLFormElement.prototype.submit.call(form);
  }
});

// Back can bring the page as it was left.
addEventListener("pageshow", () => (progress.textContent = ""));
