import ignoreList from "./ignore-list.ts";
import officeSettings from "./office-settings.ts";

export default [ignoreList, officeSettings];
