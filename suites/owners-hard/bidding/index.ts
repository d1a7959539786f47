import freightLanes from "./freight-lanes/task.ts";
import lotAwards from "./lot-awards/task.ts";
import plantSale from "./plant-sale/task.ts";

export default [lotAwards, freightLanes, plantSale];
