// A preview belongs to one file. Forgetting the last one also lets a corrected file of the same name be chosen.
const input = document.querySelector(".import [type=file]");
const preview = document.getElementById("preview");

input.addEventListener("input", () => preview.replaceChildren());
input.addEventListener("click", () => {
  input.value = "";
  preview.replaceChildren();
});
