import paymentRun from "./payment-run.ts";

export default [paymentRun];
