import { lockerOrders } from "../across/records.ts";
import { oscarWith } from "./application/index.ts";
import { everyday } from "./records/everyday.ts";
import { gather } from "./records/gather.ts";
import applyAPriceList from "./tasks/apply-a-price-list.ts";
import bookInADelivery from "./tasks/book-in-a-delivery.ts";
import cancelTheDuplicates from "./tasks/cancel-the-duplicates.ts";
import enterTheStockCount from "./tasks/enter-the-stock-count.ts";
import extendTheWinterOffers from "./tasks/extend-the-winter-offers.ts";
import followAHouseMove from "./tasks/follow-a-house-move.ts";
import honourAPrivacyRequest from "./tasks/honour-a-privacy-request.ts";
import listNewSizes from "./tasks/list-new-sizes.ts";
import makeAmendsForLateParcels from "./tasks/make-amends-for-late-parcels.ts";
import matchTheBankStatement from "./tasks/match-the-bank-statement.ts";
import moderateTheReviews from "./tasks/moderate-the-reviews.ts";
import passOnTheCarriersRise from "./tasks/pass-on-the-carriers-rise.ts";
import recallAStove from "./tasks/recall-a-stove.ts";
import recordTheManifest from "./tasks/record-the-manifest.ts";
import refreshTheClearance from "./tasks/refresh-the-clearance.ts";
import refundTheReturns from "./tasks/refund-the-returns.ts";
import releaseSaturdaysOrders from "./tasks/release-saturdays-orders.ts";
import replaceASuppliersContact from "./tasks/replace-a-suppliers-contact.ts";
import setUpTheEasterOffer from "./tasks/set-up-the-easter-offer.ts";
import stopALeakedCode from "./tasks/stop-a-leaked-code.ts";

const stories = [
  applyAPriceList,
  bookInADelivery,
  cancelTheDuplicates,
  enterTheStockCount,
  extendTheWinterOffers,
  followAHouseMove,
  honourAPrivacyRequest,
  listNewSizes,
  makeAmendsForLateParcels,
  matchTheBankStatement,
  moderateTheReviews,
  passOnTheCarriersRise,
  recallAStove,
  recordTheManifest,
  refreshTheClearance,
  refundTheReturns,
  releaseSaturdaysOrders,
  replaceASuppliersContact,
  setUpTheEasterOffer,
  stopALeakedCode,
];

export const oscar = oscarWith(gather([everyday, lockerOrders, ...stories.map(({ records }) => records)]));

export default stories.flatMap(({ scenarios }) => scenarios(oscar));
