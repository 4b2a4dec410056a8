// Without this, the link loads the page again, which may then have other tasks.
document.getElementById("tick-all")?.addEventListener("click", (event) => {
  event.preventDefault();
  for (const box of document.querySelectorAll("input[name=submission]")) box.checked = true;
});
