// Sends dropped files one request each, so that reading starts with the first and one refusal stops nothing.
const form = document.querySelector("[data-upload]");
const input = form.elements.files;
const sending = form.querySelector("[data-sending]");
const queue = [];
let sent = 0;
let shownAt = 0;

function note(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warn", textContent: text });
  form.querySelector("[data-notes]").append(notice);
}

function send(file) {
  if (file.size > Number(form.dataset.upload)) return [`${file.name}: The file is too large. Split it in parts.`];
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.setRequestHeader("X-CSRFToken", form.elements.csrfmiddlewaretoken.value);
    request.upload.onprogress = ({ loaded, total }) => {
      sending.firstElementChild.value = (sent + loaded / total) / (sent + queue.length);
    };
    request.onloadend = () => {
      const causes = { 0: "The server cannot be reached, or this is a folder.", 401: "Sign in again." };
      const cause = request.response?.error?.message ?? causes[request.status] ?? "The server refused it.";
      resolve(request.response?.notes ?? [`${file.name} was not uploaded. ${cause}`]);
    };
    const body = new FormData();
    body.append("files", file);
    request.send(body);
  });
}

async function sendAll() {
  sending.hidden = false;
  for (sent = 0; queue.length; sent++) {
    sending.lastElementChild.textContent = `Uploading ${sent + 1} of ${sent + queue.length}: ${queue[0].name}`;
    (await send(queue[0])).forEach(note);
    queue.shift();
    if (!queue.length || Date.now() - shownAt > 1000) {
      shownAt = Date.now();
      document.body.dispatchEvent(new Event("changed"));
    }
  }
  sending.hidden = true;
}

function add(files) {
  const idle = !queue.length;
  if (idle) form.querySelector("[data-notes]").replaceChildren();
  queue.push(...files);
  if (idle) sendAll();
}

input.addEventListener("change", () => {
  add([...input.files]);
  input.value = "";
});
// A file dropped beside the zone would make the browser leave the page.
const zone = form.querySelector(".drop");
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  add([...event.dataTransfer.files].slice(0, input.multiple ? undefined : 1));
});
addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
