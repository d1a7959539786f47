import kioskStrings from "./kiosk-strings.ts";

export default [kioskStrings];
