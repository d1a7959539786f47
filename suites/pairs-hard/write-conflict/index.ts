import deliveryZones from "./delivery-zones.ts";
import priceReview from "./price-review.ts";

export default [priceReview, deliveryZones];
