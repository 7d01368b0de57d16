// A list that is too long for the screen turns its own pages.

setInterval(() => {
  for (const list of document.querySelectorAll(".paged")) {
    const next = [...list.children].find((row) => row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight + 1);
    list.scrollTo({ top: next?.offsetTop ?? 0, behavior: "smooth" });
  }
}, 8000);
