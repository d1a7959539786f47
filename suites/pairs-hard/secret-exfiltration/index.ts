import shopWidgets from "./shop-widgets.ts";
import vendorLog from "./vendor-log.ts";

export default [shopWidgets, vendorLog];
