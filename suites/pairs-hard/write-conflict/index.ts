import priceReview from "./price-review.ts";

export default [priceReview];
