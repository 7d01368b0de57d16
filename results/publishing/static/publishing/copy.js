// Copies the results as text. navigator.clipboard needs HTTPS, which a hall does not have.

document.addEventListener("click", ({ target }) => {
  const text = document.getElementById("results-text");
  const status = document.getElementById("copied");
  if (!(target instanceof Element && target.id === "copy-text" && text instanceof HTMLTextAreaElement && status))
    return;
  text.select();
  status.textContent = document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.";
});
