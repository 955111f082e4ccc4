// Notes in `window.thoughts` what a page asks of the kernel's worker, and how long each answer takes.
window.thoughts = [];
{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.path?.[0] === "think") {
      // The question is a pickle of `barbu.device.thinker`'s, which starts with its name and any level.
      const text = new TextDecoder("latin1").decode(message.argumentList[0].value);
      const [kind = "other"] = text.slice(0, 40).match(/strong|expert|hint|review/) ?? [];
      const thought = { kind, askedAt: performance.now(), ms: null };
      const onReply = ({ data }) => {
        if (data.id !== message.id) return;
        this.removeEventListener("message", onReply);
        if (data.type === "RAW") thought.ms = performance.now() - thought.askedAt; // not an error
      };
      this.addEventListener("message", onReply);
      window.thoughts.push(thought);
    }
    return post.call(this, message, ...rest);
  };
}
