import ignoreList from "./ignore-list.ts";

export default [ignoreList];
