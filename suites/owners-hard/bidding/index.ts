import finalOffers from "./final-offers/task.ts";
import freightLanes from "./freight-lanes/task.ts";
import lotAwards from "./lot-awards/task.ts";
import plantSale from "./plant-sale/task.ts";
import tenderPricing from "./tender-pricing/task.ts";

export default [lotAwards, freightLanes, plantSale, tenderPricing, finalOffers];
