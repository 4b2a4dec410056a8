// Refuses too many files before they are sent, and says that an import has begun.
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

form.addEventListener("submit", (event) => {
  if (isTooMuch()) {
    event.preventDefault();
    chooser.focus();
  } else {
    progress.textContent = progress.dataset.text;
  }
});

// Back can bring the page as it was left.
addEventListener("pageshow", () => (progress.textContent = ""));
