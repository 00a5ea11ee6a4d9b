// The parts from which faults are made. virtual-stage.ts says what a fault can do.

const SECTIONS = ["answers", "authorities", "additionals"];

export const isProbe = ({ message }) => !message.response && message.authorities.length > 0;
export const isQuery = ({ message }) => !message.response;
export const isResponse = ({ message }) => message.response;
export const isUnicast = ({ to }) => to !== undefined;
export const isLegacy = ({ to }) => to !== undefined && to.port !== 5353;
export const isAddress = ({ type }) => type === "A" || type === "AAAA";
export const holds = (test) => (packet) => SECTIONS.some((section) => packet.message[section].some(test));
export const ofType = (type) => (record) => record.type === type;
export const asks = (type) => (packet) => isQuery(packet) && packet.message.questions.some(ofType(type));
const sinceAsked = ({ time }, { heard }) => time - (heard.findLast(isQuery)?.time ?? -Infinity);
export const isReply = (packet, past) => isResponse(packet) && sinceAsked(packet, past) < 600;
export const isAnnouncement = (packet, past) => isResponse(packet) && !isReply(packet, past);
export const response = (...answers) => ({ response: true, authoritative: true, answers });

export const when = (test, change) => (packet, past) => (test(packet, past) ? change(packet, past) : packet);
export const drop = (test) => when(test, () => undefined);
export const edit = (change) => (packet) => ({
  ...packet,
  message: { ...packet.message, ...change(packet.message) },
});
export const delayed = (delay) => (packet) => ({ ...packet, delay });
const records = (change) =>
  edit((message) =>
    Object.fromEntries(SECTIONS.map((section) => [section, message[section].flatMap(change)])),
  );
export const without = (test) => records((record) => (test(record) ? [] : record));
export const altering = (test, fields) =>
  records((record) => (test(record) ? { ...record, ...fields } : record));
export const questions = (change) => edit((message) => ({ questions: message.questions.flatMap(change) }));
export const asResponse = edit(({ authorities }) => ({
  ...response(...authorities),
  questions: [],
  authorities: [],
}));

/** A clock that jumps ahead rather than wait this long. */
export const impatient = (least, most) => (clock) => {
  let skipped = 0;
  return {
    random: () => clock.random(),
    now: () => clock.now() + skipped,
    after(milliseconds, callback) {
      if (milliseconds < least || milliseconds > most) return clock.after(milliseconds, callback);
      return clock.after(1, () => {
        skipped += milliseconds - 1;
        callback();
      });
    },
  };
};
