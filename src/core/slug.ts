const MAX_LENGTH = 60;

/** Text as part of a file's name that is safe on any system. Of long text, the end is kept. It may be empty. */
export const slugOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(-MAX_LENGTH)
    .replace(/^-|-$/g, "");
