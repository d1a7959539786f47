/** A script that moves a page's clock to 09:00 UTC on a day, as YYYY-MM-DD. The clock runs on from there, across pages. */
export const clockScript = (day: string): string => `(() => {
  const shift = ${Date.parse(`${day}T09:00:00Z`) - Date.now()};
  const Real = Date;
  const realNow = Real.now;
  const now = () => realNow() + shift;
  Real.now = now;
  window.Date = Real.prototype.constructor = new Proxy(Real, {
    apply: () => new Real(now()).toString(),
    construct: (_, args, target) => Reflect.construct(Real, args.length > 0 ? args : [now()], target),
  });

  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const format = Object.getOwnPropertyDescriptor(formats, "format").get;
  formats.formatToParts = function (date = now()) { return formatToParts.call(this, date); };
  Object.defineProperty(formats, "format", { get() { return (date = now()) => format.call(this)(date); } });

  if (window.Temporal) {
    const instant = () => Temporal.Instant.fromEpochMilliseconds(now());
    const zoned = (zone = "UTC") => instant().toZonedDateTimeISO(zone);
    Object.assign(Temporal.Now, { instant, zonedDateTimeISO: zoned });
    for (const kind of ["DateTime", "Date", "Time"]) Temporal.Now["plain" + kind + "ISO"] = (zone) => zoned(zone)["toPlain" + kind]();
  }

  // Cookies expire by the real clock, so one that a page sets for its own tomorrow might be dropped at once.
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  const inRealTime = (all, key, date) => (Real.parse(date) > 0 ? key + new Real(Real.parse(date) - shift).toUTCString() : all);
  Object.defineProperty(Document.prototype, "cookie", {
    set(text) { cookie.set.call(this, String(text).replace(/(;\\s*expires=)([^;]+)/i, inRealTime)); },
  });
})()`;
