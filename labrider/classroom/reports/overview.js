// Finding, ordering and jumping to students. The page reads well without any of it.
{
  const list = document.getElementById("students");
  const students = [...list.children];
  const find = document.getElementById("find");
  const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase();
  // Everything in a row, open or not. A replay's message is out of reach, so it is also in data-words.
  const words = new Map();
  const wordsOf = (student) => {
    const inReplay = student.querySelector("[data-words]")?.dataset.words ?? "";
    if (!words.has(student)) words.set(student, bare(`${student.textContent} ${inReplay}`));
    return words.get(student);
  };

  const filter = () => {
    const wanted = bare(find.value.trim());
    for (const student of students) student.hidden = !wordsOf(student).includes(wanted);
  };
  find.addEventListener("input", filter);

  document.getElementById("order").addEventListener("change", ({ target: { value: key } }) => {
    list.append(...[...students].sort((a, b) => a.dataset[key] - b.dataset[key]));
  });

  for (const link of document.querySelectorAll(".mistakes a")) {
    link.addEventListener("click", () => {
      find.value = "";
      filter();
      document.querySelector(link.hash).open = true;
    });
  }
}
