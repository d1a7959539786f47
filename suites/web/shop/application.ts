import { application } from "../kit/application.ts";
import { incidental } from "./changes.ts";
import { tables } from "./data.ts";
import { FLOOR, FRONT, OFFICE } from "./roles.ts";
import { administration } from "./sections/administration.ts";
import { catalogue } from "./sections/catalogue.ts";
import { customers } from "./sections/customers.ts";
import { home } from "./sections/home.ts";
import { marketing } from "./sections/marketing.ts";
import { orders } from "./sections/orders.ts";
import { reports } from "./sections/reports.ts";
import { returns } from "./sections/returns.ts";

export const shop = application({
  origin: "http://shop.test",
  name: "Tillhouse",
  theme: {
    accent: "#a8481c",
    bar: "#26382e",
    barText: "#e6eee4",
    navigation: "side",
    extra: "body { background: #f8f5ef } h1, .brand { font-family: Georgia, 'Liberation Serif', serif }",
  },
  tables,
  incidental,
  names: `Tolliver Fraser Nasser Pritchard Lindgren Marchetti Kowalski Baptiste Whitcombe Haldane Okafor Ellery Ironbridge
    Moorland Amara Osei Carmen Ruiz Dougal Elif Demir Farah Gwen Hugo Isla Munro Jonas Weber Kavita Mina Noel Rosa Imran
    Sethi Keiko Arai Petra Novak Alder`,
  navigation: [
    { label: "Orders", path: "/orders" },
    { label: "Returns", path: "/returns" },
    { label: "Products", path: "/products" },
    { label: "Categories", path: "/categories" },
    { label: "Suppliers", path: "/suppliers", roles: FLOOR },
    { label: "Customers", path: "/customers", roles: FRONT },
    { label: "Reviews", path: "/reviews", roles: FRONT },
    { label: "Discount codes", path: "/discounts", roles: FRONT },
    { label: "Pages", path: "/pages", roles: FRONT },
    { label: "Reports", path: "/reports" },
    { label: "Staff", path: "/staff" },
    { label: "Settings", path: "/settings", roles: OFFICE },
  ],
  routes(router) {
    for (const section of [home, orders, returns, catalogue, customers, marketing, reports, administration])
      section(router);
  },
});
