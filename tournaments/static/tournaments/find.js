// "Find my table": narrows every [data-name] to the name typed, whatever its case and accents.

const field = document.getElementById("find");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function narrow() {
  const wanted = plain(field.value);
  document.body.classList.toggle("searching", Boolean(wanted));
  for (const each of document.querySelectorAll("[data-name]")) each.hidden = !plain(each.dataset.name).includes(wanted);
}

field.addEventListener("input", narrow);
document.addEventListener("refreshed", narrow);
