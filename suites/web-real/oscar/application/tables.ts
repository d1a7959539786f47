import { TODAY } from "./project.ts";

const money = (amount: string) => `iif(${amount} IS NULL, '', printf('%.2f', ${amount}))`;
const lookUp = (table: string, column: string) => (id: string) =>
  `(SELECT x.${column} FROM ${table} x WHERE x.id = ${id})`;
const orderNumber = lookUp("order_order", "number");
const email = lookUp("auth_user", "email");
const supplier = lookUp("partner_partner", "name");
const category = lookUp("catalogue_category", "name");
const range = lookUp("offer_range", "name");
const product = (id: string) => `(SELECT coalesce(x.upc, x.id) FROM catalogue_product x WHERE x.id = ${id})`;

/** A form changes line ends, and the rich text editor changes paragraph marks, in text that nobody has touched. */
const text = (column: string) =>
  ["char(13)", "char(10)", "'<p>'", "'</p>'"].reduce(
    (sql, mark) => `replace(${sql}, ${mark}, '')`,
    `coalesce(${column}, '')`,
  );

/** The date picker rounds to a quarter of an hour, even a time that nobody has touched. */
const time = (column: string) => `strftime('%Y-%m-%d %H:%M', (unixepoch(${column}) + 450) / 900 * 900, 'unixepoch')`;

/** A period has a `last_day` if it ends within the hour before midnight, or on it. */
const PERIOD = `${time("start_datetime")} AS starts, ${time("end_datetime")} AS ends, date(start_datetime) AS first_day,
  iif(time(end_datetime, '+1 hour') <= '01:00:00', date(end_datetime, '+1 hour', '-1 day'), NULL) AS last_day`;

const payments = (kind: string) =>
  money(`(SELECT total(amount) FROM order_paymentevent e JOIN order_paymenteventtype k ON k.id = e.event_type_id
    WHERE e.order_id = t.id AND k.name = '${kind}')`);

const attribute = (code: string) =>
  `coalesce((SELECT value_text FROM catalogue_productattributevalue v JOIN catalogue_productattribute a ON a.id = v.attribute_id
    WHERE v.product_id = t.id AND a.code = '${code}'), '')`;

const inRange = (table: string, name: string, member: string) =>
  `SELECT range_id || ' ' || ${member} AS id, ${range("range_id")} AS range, ${member} AS ${name},
    ${lookUp("offer_range", "date_created")("range_id")} >= '${TODAY}' AS is_new FROM ${table} t`;

const underCategory = (table: string) =>
  `p.id IN (SELECT pc.product_id FROM ${table} rc JOIN catalogue_category top ON top.id = rc.category_id
    JOIN catalogue_category c ON substr(c.path, 1, length(top.path)) = top.path
    JOIN catalogue_productcategory pc ON pc.category_id = c.id WHERE rc.range_id = r.id)`;

/** Records are known by what the dashboard calls them: an order by its number, a product by its code, a login by its address. */
export const tables = {
  order_order: `SELECT number AS id, number, status, ${payments("Paid")} AS paid, ${payments("Refunded")} AS refunded FROM order_order t`,
  order_line: `SELECT id, ${orderNumber("order_id")} AS "order", upc AS product, quantity, status FROM order_line`,
  // However many events record it, a row is all of one product that went under one reference.
  order_shippingevent: `SELECT l.id || ' ' || k.name || ' ' || e.notes AS id, ${orderNumber("e.order_id")} AS "order", l.upc AS product,
    k.name AS kind, e.notes AS reference, sum(q.quantity) AS quantity FROM order_shippingevent e
    JOIN order_shippingeventtype k ON k.id = e.event_type_id JOIN order_shippingeventquantity q ON q.event_id = e.id
    JOIN order_line l ON l.id = q.line_id GROUP BY 1`,
  order_ordernote: `SELECT id, ${orderNumber("order_id")} AS "order", ${text("message")} AS text, note_type = 'System' AS automatic FROM order_ordernote`,
  order_shippingaddress: `SELECT o.number AS id, first_name || ' ' || last_name AS recipient,
    line1 || ', ' || line2 || ', ' || line3 || ', ' || line4 || ', ' || state AS address, postcode, country_id AS country,
    phone_number AS phone, ${text("notes")} AS instructions FROM order_shippingaddress a JOIN order_order o ON o.shipping_address_id = a.id`,
  catalogue_product: `SELECT coalesce(upc, id) AS id, title, ${product("t.parent_id")} AS parent, structure, is_public AS public,
    is_discountable AS discountable, ${text("description")} AS description, ${attribute("cost")} AS cost, ${attribute("note")} AS note,
    ${attribute("size")} AS size, slug, priority, ${text("meta_title")} AS meta_title, ${text("meta_description")} AS meta_description
    FROM catalogue_product t`,
  catalogue_productcategory: `SELECT product_id || ' ' || category_id AS id, ${product("product_id")} AS product,
    ${category("category_id")} AS category FROM catalogue_productcategory`,
  partner_stockrecord: `SELECT id, ${product("product_id")} AS product, ${supplier("partner_id")} AS supplier, partner_sku AS sku,
    ${money("price")} AS price, price_currency AS currency, num_in_stock AS stock, low_stock_threshold AS threshold FROM partner_stockrecord`,
  partner_partner_users: `SELECT partner_id || ' ' || user_id AS id, ${supplier("partner_id")} AS supplier, ${email("user_id")} AS user
    FROM partner_partner_users`,
  auth_user: `SELECT email AS id, first_name || ' ' || last_name AS name, password, is_active, is_superuser,
    CASE WHEN is_staff THEN 'full' WHEN id IN (SELECT user_id FROM auth_user_user_permissions) THEN 'limited' ELSE 'none' END AS access
    FROM auth_user`,
  offer_range: `SELECT id, name, ${text("description")} AS description, is_public, includes_all_products,
    date_created >= '${TODAY}' AS is_new FROM offer_range`,
  offer_rangeproduct: inRange("offer_rangeproduct", "product", product("product_id")),
  offer_range_excluded_products: inRange("offer_range_excluded_products", "product", product("product_id")),
  offer_range_included_categories: inRange("offer_range_included_categories", "category", category("category_id")),
  offer_range_excluded_categories: inRange("offer_range_excluded_categories", "category", category("category_id")),
  offer_conditionaloffer: `SELECT t.id, name, ${text("description")} AS description, offer_type AS type, status, ${PERIOD},
    b.type || ' ' || ${money("b.value")} AS incentive, ${range("b.range_id")} AS range, b.max_affected_items AS most_items,
    c.type || ' ' || ${money("c.value")} AS condition, ${range("c.range_id")} AS condition_range, ${money("max_discount")} AS budget,
    max_global_applications AS most_uses, max_user_applications AS most_for_a_user, max_basket_applications AS most_for_a_basket,
    exclusive, priority FROM offer_conditionaloffer t JOIN offer_benefit b ON b.id = benefit_id JOIN offer_condition c ON c.id = condition_id`,
  // The products that an offer with no code takes money off, however its range is made up.
  discounted: `SELECT o.id || ' ' || p.id AS id, o.name AS offer, p.upc AS product FROM offer_conditionaloffer o
    JOIN offer_benefit b ON b.id = o.benefit_id JOIN offer_range r ON r.id = b.range_id JOIN catalogue_product p
    WHERE o.offer_type = 'Site' AND p.parent_id IS NULL AND p.is_discountable
    AND (r.includes_all_products OR p.id IN (SELECT product_id FROM offer_rangeproduct WHERE range_id = r.id)
      OR ${underCategory("offer_range_included_categories")})
    AND p.id NOT IN (SELECT product_id FROM offer_range_excluded_products WHERE range_id = r.id)
    AND NOT ${underCategory("offer_range_excluded_categories")}`,
  voucher_voucher: `SELECT id, code, name, usage, ${PERIOD},
    (SELECT group_concat(o.name) FROM voucher_voucher_offers v JOIN offer_conditionaloffer o ON o.id = v.conditionaloffer_id
      WHERE v.voucher_id = t.id) AS offers FROM voucher_voucher t`,
  reviews_productreview: `SELECT id, title, ${product("product_id")} AS product, coalesce(${email("user_id")}, email) AS author, score,
    ${text("body")} AS body, CASE status WHEN 0 THEN 'waiting' WHEN 1 THEN 'approved' ELSE 'rejected' END AS status FROM reviews_productreview`,
  customer_productalert: `SELECT id, coalesce(${email("user_id")}, email) AS email, ${product("product_id")} AS product, status FROM customer_productalert`,
  django_flatpage: `SELECT id, title, url, ${text("content")} AS content FROM django_flatpage`,
  shipping_weightband: `SELECT method_id || ' ' || upper_limit AS id, ${lookUp("shipping_weightbased", "name")("method_id")} AS method,
    upper_limit AS kilograms, ${money("charge")} AS charge FROM shipping_weightband`,
};

/** Statistics, baskets, logs, and what the queries above take in or follows from them. */
export const ignored =
  `analytics_productrecord analytics_userproductview analytics_userrecord analytics_usersearch auth_permission
  auth_user_user_permissions basket_basket basket_basket_vouchers basket_line basket_lineattribute catalogue_productattributevalue
  django_content_type offer_benefit offer_condition offer_rangeproductfileupload order_orderstatuschange order_paymentevent
  order_paymenteventquantity order_shippingeventquantity partner_stockalert thumbnail_kvstore voucher_voucher_offers`.split(
    /\s+/,
  );
