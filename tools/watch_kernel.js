// Notes in `window.thoughts` what a page asks of the kernel's worker, and how long each answer takes.
window.thoughts = [];
{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.path?.[0] === "think") {
      // The question is a pickle of `barbu.device.thinker`'s, which starts with these names.
      const text = new TextDecoder("latin1").decode(message.argumentList[0].value);
      const [, level, other] = text.match(/_choose.*?(strong|expert)|_(hint|review)/s);
      const thought = { kind: level ?? other, askedAt: performance.now(), ms: null };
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
