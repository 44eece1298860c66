
// If its script takes over 2 s to load, as on a busy laptop, anywidget still renders a widget but
// drops every message from the kernel for good. Then hand the messages to ipywidgets directly.
async function keepListening(proxy) {
  const model = await proxy.widget_manager.get_model(proxy.get("own_id"));
  model._handle_comm_msg({ content: { data: {} } }).catch(() => {
    const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg(ipywidgets._handle_comm_msg.bind(model));
    model.comm.send({ method: "request_state" });
  });
}

export default {
  render(context) {
    keepListening(context.model);
    return render(context);
  },
};
