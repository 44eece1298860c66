// Sends the chosen file's name and size, and then its bytes in pieces.
const PIECE_BYTES = 2_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-button mod-primary";
  button.style.margin = "2px";
  button.textContent = "Upload a CSV or Excel file";
  button.onclick = () => input.click();
  el.append(button, input);

  input.onchange = async () => {
    const [file] = input.files;
    input.value = ""; // so that a mended file of the same name can be chosen again
    if (!file) return;
    model.send({ name: file.name, size: file.size });
    if (file.size > model.get("max_bytes")) return; // the kernel explains
    button.disabled = true;
    try {
      for (let start = 0; start < file.size; start += PIECE_BYTES) {
        const piece = await file.slice(start, start + PIECE_BYTES).arrayBuffer();
        model.send({ start }, undefined, [piece]);
      }
    } catch (error) {
      model.send({ error: error.message });
    }
    button.disabled = false;
  };
}
