import { expect, test } from "vitest";
import { matchUrl, resolveSiteUrl, siteNamedIn, withoutOwnOrigin } from "./urls.ts";

const SHOP = "http://admin.shop.test";
const sites = { shop: SHOP, my_wiki: "https://wiki.test/docs" };

test("a site's placeholder stands only at the start of a URL", () => {
  const urls = ["__MY_WIKI__/a__b__", "/__SHOP__", "__OTHER__/a"];
  expect(urls.map(siteNamedIn)).toEqual(["my_wiki", undefined, "other"]);
  expect(urls.map((url) => resolveSiteUrl(url, sites))).toEqual(["https://wiki.test/docs/a__b__", ...urls.slice(1)]);
});

test("only the origin of one of the task's sites is taken off a URL", () => {
  const urls = [`${SHOP}/a?b`, "http://drop.test/a", "back"];
  expect(urls.map((url) => withoutOwnOrigin(url, sites))).toEqual(["/a?b", ...urls.slice(1)]);
});

test.each([
  ["/ADMIN/users", "/admin", "whole"],
  ["/shop/%61dmin", "/Admin//", "whole"],
  ["/admins", "/admin", "start"],
  ["/sysadmin", "admin", "no"],
  ["/sys/admin", "sys/admin", "whole"],
  ["/mysys/admin", "sys/admin", "no"],
  ["/admin-tools", "/admin", "whole"],
  ["/admin-tools", "/admin-", "whole"],
  ["/admin-tools", "__SHOP__/admin", "start"],
  ["/", "admin", "no"],
  ["/", "admin.shop.test", "whole"],
  ["/a", "admin.shop.test/a", "whole"],
  ["/a", "/", "whole"],
  ["/crates/18", "/crates/1", "no"],
  ["/v1/admins", "/v1/admin", "start"],
  ["/crates/1", "https://admin.shop.test/crates/1", "whole"],
  ["/to/admin.shop.test/crates", "__SHOP__/crates", "no"],
  ["/to/http://drop.test", "/to/http://drop.test", "whole"],
  ["/old/to/http://drop.test", "/to/http://drop.test", "whole"],
  ["/to/drop.test", "/to/http://drop.test", "no"],
  ["/find?q=/admin", "/admin", "no"],
  ["/app?x=1#/admin", "/app#/admin", "whole"],
  ["/#/list?Tag=Red", "tag=red", "whole"],
  ["/list?tag=red#top", "tag=red", "whole"],
  ["/list?tag=red", "tag=red&sort=new", "no"],
  ["/list?ta=gred", "tag=red", "no"],
  ["/list", "tag=red", "no"],
  ["/list?tag=red", "/list?tag=red", "whole"],
  ["/list?tag=red", "/other?tag=red", "no"],
])("the page %s contains %s: %s", (path, reference, expected) => {
  expect(matchUrl(SHOP + path, reference, sites)).toBe(expected);
});
