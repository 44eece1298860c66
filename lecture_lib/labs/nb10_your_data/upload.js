// Sends the chosen file in pieces, each when the kernel asks for it.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-button mod-primary";
  button.style.margin = "2px";
  button.textContent = "Upload a CSV or Excel file";
  button.onclick = () => input.click();
  el.append(button, input);

  let file = null;
  input.onchange = () => {
    file = input.files[0] ?? null;
    input.value = ""; // so that a mended file of the same name can be chosen again
    if (file) model.send({ name: file.name, size: file.size });
  };
  const sendPiece = async ({ start, stop }) => {
    if (!file) return;
    const asked = file;
    if (stop >= file.size) file = null;
    try {
      model.send({ start }, undefined, [await asked.slice(start, stop).arrayBuffer()]);
    } catch (error) {
      model.send({ error: error.message });
    }
  };
  model.on("msg:custom", sendPiece);
  return () => model.off("msg:custom", sendPiece);
}

export default { render };
