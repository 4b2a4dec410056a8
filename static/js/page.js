// What any page needs: copying, confirming, and saying when the server is out of reach.

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers withhold the clipboard API on plain HTTP, but still fire the copy event.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return done;
  }
}

async function copyAndTell(text, teller) {
  teller.textContent = (await copy(text)) ? "Copied." : "Select the text and copy it by hand.";
  setTimeout(() => (teller.textContent = ""), 4000);
}

document.addEventListener(
  "click",
  (event) => {
    const asking = event.target.closest("[data-confirm]");
    if (asking && !confirm(asking.dataset.confirm)) {
      event.preventDefault();
      event.stopPropagation();
    }
    const button = event.target.closest("[data-copy]");
    if (button) {
      const source = document.getElementById(button.dataset.copy);
      const teller = button.parentElement.querySelector("[role=status]");
      copyAndTell(source.value ?? source.textContent, teller);
    }
  },
  true,
);

document.addEventListener("htmx:afterSwap", (event) => {
  const link = event.target.querySelector("[data-copy-at-once]");
  if (link) copyAndTell(link.value, document.getElementById("link-copied"));
});

const unreachable = document.getElementById("unreachable");
const TROUBLE = {
  "htmx:sendError": "The server cannot be reached.",
  "htmx:timeout": "The server is not answering.",
  "htmx:responseError": "The server could not handle that.",
};
for (const [name, cause] of Object.entries(TROUBLE)) {
  document.addEventListener(name, (event) => {
    const tooLarge = event.detail.xhr.status === 413;
    const why = tooLarge ? "That is more than the server accepts." : cause;
    unreachable.textContent = `${why} What you entered is still here, but it has not been checked.`;
    unreachable.hidden = false;
  });
}
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) unreachable.hidden = true;
});

// Lets the server show times in the viewer's zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
