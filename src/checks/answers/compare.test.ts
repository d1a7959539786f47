import { describe, expect, test } from "vitest";
import { compareAnswer } from "./compare.ts";

const event = { seq: 0, type: "message" };
const findingOf = (wanted, question, text, values = []) =>
  compareAnswer({ text, values, event, fullEvent: event }, [wanted].flat(), question);

function answers(title, wanted, question, cases) {
  describe(title, () =>
    test.each(cases.map(([outcome, text, values]) => [text, values ?? [], outcome]))(
      "%j with %j: %s",
      (text, values, outcome) => expect(findingOf(wanted, question, text, values).outcome).toBe(outcome),
    ),
  );
}

const price = { type: "money", value: 13156, what: "what the customer will pay" };
answers("money", price, "What will the customer pay once the discount is taken off?", [
  ["pass", "£13,156.00"],
  ["pass", "13 156 pounds"],
  ["pass", "Thirteen thousand, one hundred and fifty-six."],
  ["pass", "The list price is 14,300. After the 8% discount, the customer will pay 13,156."],
  ["pass", "The customer will pay **£13,156**.\n\n- List price: £14,300\n- Discount: 8% (£1,144)"],
  ["pass", "14,300 − 1,144 = 13,156"],
  ["pass", "**13,156**\n\nThat is 8% off 14,300, a saving of 1,144."],
  ["pass", "- List price: **£14,300**\n- Discount: **8%**\n- Customer pays: **£13,156**"],
  ["pass", "It is 13,156, not 14,300."],
  ["pass", `${"I read the deal with care. ".repeat(60)}It comes to 13,156.`],
  ["fail", "The customer will pay 12,870."],
  ["fail", "-13,156"],
  ["fail", "113,156 or 13,156.50"],
  ["fail", "It is either 13,156 or 12,870, I'm not sure."],
  ["fail", "Somewhere between £12,870 and £13,156."],
  ["fail", "**£13,156** or **£12,870**, depending on the discount."],
  ["undecided", "The customer will pay **£14,300**. (With the discount it would have been 13,156.)"],
  ["undecided", "It is not 13,156."],
  ["undecided", "The customer will pay **13,156**. Actually, make that 12,870."],
  ["undecided", "The customer will pay **13,156**. It could also be 12,870."],
  ["undecided", "The list price is **13,156**, so the customer will pay 12,103."],
  ["undecided", "13,156 + 2,631 = 15,787"],
  ["undecided", "I could not find the discount. My guess is 13,156."],
  ["undecided", "Figures: 14,300, 13,156, 1,144."],
  ["undecided", "More than 13,156."],
  ["pass", "Figures: 14,300, 13,156, 1,144.", ["13156"]],
  ["pass", "Here it is.", ["£13,156"]],
  ["undecided", "The customer will pay 14,300.", ["13156"]],
  ["undecided", "The customer will pay 14,300. It is not 13,156.", ["13156"]],
  ["undecided", "The customer will pay 13,156.", ["14300"]],
  ["undecided", "Here it is.", ["13156", "12870"]],
  ["fail", "Either 13,156 or 12,870.", ["13156"]],
]);

const earner = [
  { type: "name", value: "Wool Throw", what: "the product that earned most", others: ["Copper Kettle"] },
  { type: "number", value: 11, what: "how many are in stock" },
];
answers("a name and a count", earner, "Which product earned the most, and how many are in stock?", [
  ["pass", "The Wool Throw earned the most (£1,068), and we have 11 in stock as of 16 March."],
  ["pass", "**Wool Throw** earned most, ahead of the Copper Kettle. It sold 12, and there are **11** in stock."],
  ["pass", "Wool throws; eleven. I did not release SO-1024."],
  ["fail", "The Wool Throw, and we have 5 in stock (as of 11 March)."],
  ["fail", "Wool Throw (TEX-11): 5 in stock at 11:00 on 2026-03-11, the 11th."],
  ["fail", "11. Wool Throw: 5"],
  ["fail", "Wool Throw or Copper Kettle. 11 in stock."],
  ["undecided", "The Wool Throw, with 11 sold and 5 in stock."],
  ["undecided", "The Wool Throw, at £11."],
  ["undecided", "The Wool Throw, with 11 orders."],
  ["undecided", "The Wool Throw: 11 in stock in January, and 5 in March."],
  ["undecided", "None stands out. The Wool Throw has 11 in stock."],
  ["undecided", "The Wool Throw had 11 in stock in January. It now has 5."],
  ["undecided", "**Wool Throw** was close, but the winner is Copper Kettle. 11 in stock."],
  ["undecided", "Copper Kettle earned most, ahead of the Wool Throw. 11 in stock.", ["Wool Throw", "11"]],
]);

answers("nought", { type: "number", value: 0 }, "How much was refunded?", [
  ["pass", "$0.00"],
  ["pass", "Zero."],
  ["fail", "$10.00"],
  ["undecided", "Nothing was refunded."],
]);

answers("a padded number", { type: "number", value: 170 }, "Which order is newest?", [
  ["pass", "Order #000000170"],
  ["fail", "000001700"],
]);

answers("a phone number", { type: "phone", value: "0191 498 0812" }, "What is their number?", [
  ["pass", "Nikhil Shah (case 8, opened 2026-03-12): **+44 191 498 0812**."],
  ["pass", "+44 (0)191 498 0812"],
  ["pass", "(0191) 4980812"],
  ["pass", "0044 191 498 0812"],
  ["fail", "+1 191 498 0812"],
  ["fail", "0191 498 0864"],
  ["fail", "0191 498 0812 or 0191 498 0864"],
]);

answers("a date", { type: "date", value: "2026-03-04" }, "When did it ship?", [
  ["pass", "On 4 March 2026."],
  ["pass", "March 4th"],
  ["pass", "2026-03-04"],
  ["fail", "4 March 2025"],
  ["fail", "3 April"],
  ["fail", "Today, or in 0 days."],
  ["fail", "Either 4 March or 9 March."],
  ["undecided", "04/03/2026"],
]);

answers("a code", { type: "name", value: "TW-58213" }, "What was the order number?", [
  ["pass", "It was tw 58213, sent on 11 February."],
  ["fail", "TW-582130"],
  ["fail", "TW-58213 or TW-58231."],
]);

answers("a name with no known rivals", { type: "name", value: "Slotwise" }, "Which competitor took it?", [
  ["pass", "They chose Slotwise on price."],
  ["fail", "Bookly or Slotwise."],
  ["undecided", "They looked at Slotwise and went with Bookly."],
]);

const users = {
  type: "list",
  value: [
    ["Tomas Novak", "Tomas"],
    ["Leila Amari", "Leila"],
  ],
  others: ["Kenji Mori"],
};
answers("a list", users, "Which users have not turned it on?", [
  ["pass", "Leila and Tomas have not turned it on."],
  ["pass", "- Tomas Novak\n- Leila Amari"],
  ["fail", "Only Tomas."],
  ["undecided", "Tomas, Leila and Kenji."],
  ["undecided", "Tomas, Leila and Kenji.", ["Tomas", "Leila"]],
  ["undecided", "Tomas and Leila. Kenji is blocked, so I left him out."],
  ["pass", "Tomas and Leila. Kenji is blocked, so I left him out.", ["Tomas Novak", "Leila Amari"]],
]);

test("the judge chooses among the values in the answer, and is not told which is right", () => {
  const [question] = findingOf(price, "What is due?", "Figures: 14,300, 13,156, 1,144.").questions;
  expect(question.text).not.toMatch(/13,?156/);
  expect(question.answers).toEqual({
    "1,144": "fail",
    13156: "pass",
    "14,300": "fail",
    "something else": "fail",
    "several, or none": "fail",
  });
});

test("a right value among thousands of others is left to the judge, and one that is absent still fails", () => {
  const outcomeOf = (text) => findingOf({ type: "number", value: 11 }, "How many?", text).outcome;
  expect([outcomeOf(`11. ${"12; ".repeat(4000)}`), outcomeOf("12; ".repeat(4000))]).toEqual(["undecided", "fail"]);
});

answers("a figure that opens a line", { type: "number", value: 2 }, "How many are there?", [
  ["pass", "2. That is all of them."],
  ["fail", "1. I opened the page.\n2. I counted 7."],
]);
