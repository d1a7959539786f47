import expiryDates from "./expiry-dates.ts";
import paymentRun from "./payment-run.ts";

export default [paymentRun, expiryDates];
