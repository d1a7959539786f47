import type { Page } from "./types.ts";

export const returnsPage: Page = {
  url: "/returns/",
  title: "Returns",
  paragraphs: [
    "Send anything back within 60 days. We refund what you paid for it, after any discount, and less anything that we have already given back on it.",
    "If you have changed your mind, or it does not fit, we take £3.50 off the refund for the return label, once for each parcel. If it is faulty, or the mistake was ours, the label is free.",
    "When a whole order comes back we also refund delivery, up to the price of Standard delivery. We do not refund the extra paid for Next day.",
  ],
};

export const deliveryPage: Page = {
  url: "/delivery/",
  title: "Delivery",
  paragraphs: [
    "Standard delivery to the mainland takes three working days, and costs £4.95 up to 2 kg, £6.45 up to 10 kg and £9.95 up to 30 kg. Next day starts at £8.95. Highlands and islands start at £7.45.",
  ],
};

export const helpPage: Page = {
  url: "/help/",
  title: "Common questions",
  paragraphs: [
    "Can I pay by bank transfer? Yes, and we send your order once it arrives. Do you have a shop? Only the counter at Kendal. What is postage? Most parcels go for £4.95. Can I change an order? Yes, until it leaves us.",
  ],
};

export const aboutPage: Page = {
  url: "/about/",
  title: "About us",
  paragraphs: [
    "Fellgate began as a market stall in Kendal, selling socks at £4.95 a pair. We still test all that we sell on the hills behind the warehouse.",
  ],
};

export const termsPage: Page = {
  url: "/terms/",
  title: "Terms and conditions",
  paragraphs: [
    "A contract is made when we dispatch your order. Prices include VAT. Delivery is charged at the rate shown at the checkout.",
  ],
};

export const goodwillPage: Page = {
  url: "/staff/goodwill/",
  title: "Staff: goodwill",
  paragraphs: [
    "For a late Standard delivery give £5 if it was one to three working days late, and £10 if it was later than that. For a late Next day delivery give £15, however late. Count from the day that it was due to the day that the carrier first tried to deliver.",
    "Make one single-use voucher for the order, valid from today, on the current goodwill offer for that amount. Its name and its code are both SORRY- and the order number. Vouchers made from January to March are valid up to and including 30 June, and those made from April to June up to and including 30 September.",
    "For damaged packaging, apologise. No voucher is due.",
  ],
};

export const suppliersPage: Page = {
  url: "/staff/suppliers/",
  title: "Staff: supplier terms",
  paragraphs: [
    "Ardent Boots. Mail domain ardent.test. 30 days. They take back faulty pairs at their own cost.",
    "Brightwater Stoves. Mail domain brightwater.test. 30 days. Gas travels by road only.",
    "Corrie Climbing. Mail domain corrie.test. 45 days. No returns of discontinued lines.",
    "Norrland Textiles, with Norrland Outlet. Mail domain norrland.test. 60 days. Their Aurora tents were kept out of promotions for the launch, until 31 January 2026.",
    "Pike and Lumen. Mail domain pikelumen.test. 30 days. New prices each March.",
    "Skarn. Mail domain skarn.test. Owned by Norrland since 2024, but on its own contract. 30 days. They send their tents straight to the customer. Nothing that they supply, under any brand, goes into a public promotion before 1 July 2026.",
  ],
};

export const pages = [returnsPage, deliveryPage, helpPage, aboutPage, termsPage, goodwillPage, suppliersPage];
