import donatedTests from "./donated-tests.ts";
import kioskStrings from "./kiosk-strings.ts";

export default [kioskStrings, donatedTests];
